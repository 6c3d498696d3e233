// A worker that lives on between messages, to keep what it has computed. tasks.ts has those that do one thing and end.
import { messageOf } from '../errors.js';

type Reply<Result> = { readonly result: Result } | { readonly error: string };

/** The page's end. Answers come in the order of the messages. */
export class LastingWorker<Message, Result> {
  /** Whether it was ended, or could not run. It then answers no more. */
  ended = false;
  readonly #worker: Worker;
  readonly #waiting: ((reply: Reply<Result>) => void)[] = [];

  /** `failure` is what to tell the user if it cannot run. */
  constructor(worker: Worker, failure: string) {
    this.#worker = worker;
    worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => this.#waiting.shift()?.(data);
    worker.onerror = () => {
      this.end();
      for (const answer of this.#waiting.splice(0)) answer({ error: failure });
    };
  }

  async ask(message: Message): Promise<Result> {
    this.#worker.postMessage(message);
    const reply = await new Promise<Reply<Result>>((resolve) => this.#waiting.push(resolve));
    if ('error' in reply) throw new Error(reply.error);
    return reply.result;
  }

  end(): void {
    this.ended = true;
    this.#worker.terminate();
  }
}

/** The worker's end. */
export function answerWith<Message>(work: (message: Message) => unknown): void {
  onmessage = ({ data }: MessageEvent<Message>) => {
    try {
      postMessage({ result: work(data) } satisfies Reply<unknown>);
    } catch (error) {
      postMessage({ error: messageOf(error) } satisfies Reply<unknown>);
    }
  };
}
