import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

const RESTING = 'Point at a control, or move to it with Tab, to see what it does.';

/** The hint of the control that was last pointed at or focused. Screen readers have it from the control itself. */
export function HintLine({ container }: { container: HTMLElement }): VNode {
  const [hint, setHint] = useState(RESTING);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const follow = ({ target }: Event): void => {
      const title = target instanceof Element && target.closest('[title]')?.getAttribute('title');
      if (title) setHint(title);
    };
    for (const type of ['focusin', 'pointermove'])
      container.addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, [container]);
  return (
    <p class="hint-line" aria-hidden="true">
      {hint}
    </p>
  );
}
