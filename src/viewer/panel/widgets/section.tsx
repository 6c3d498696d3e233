import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Remarks } from './row.js';

interface SectionProps {
  title: string;
  hint: string;
  /** Whether it is open, until the user opens or shuts it. */
  open?: boolean;
  /** A few words after the title. */
  detail?: string;
  /** Buttons at the end of the title's line. */
  tools?: ComponentChildren;
  /** Whether it is the selected one of a list. */
  current?: boolean;
  /** Makes the title select it. A click on an open section then shuts it only if it is selected already. */
  onSelect?: (selected: boolean) => void;
  /** Each new number here opens it, even if the user has shut it, and brings it into view if it is current. */
  reveal?: number;
  /** A function is called only while the section is open. */
  children: ComponentChildren | (() => ComponentChildren);
}

/** Controls under a title that shows and hides them. */
export function Section(props: SectionProps): VNode {
  const { title, hint, open = false, detail, tools, current, onSelect, reveal, children } = props;
  const [choice, setChoice] = useState<{ open: boolean; after?: number }>();
  const expanded = reveal !== undefined && reveal !== choice?.after ? true : (choice?.open ?? open);
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (reveal !== undefined && current) root.current?.scrollIntoView({ block: 'start' });
  }, [reveal]);
  const toggle = (): void => {
    const opens = !expanded || current === false;
    setChoice({ open: opens, after: reveal });
    onSelect?.(opens);
  };
  return (
    <div ref={root} class="section" role="group" aria-label={title} aria-current={current || undefined}>
      <Remarks>
        <div class="heading">
          <button type="button" title={hint} aria-expanded={expanded} onClick={toggle}>
            <span class="title">{title}</span> <span class="detail">{detail}</span>
          </button>
          {tools}
        </div>
      </Remarks>
      <div class="contents" hidden={!expanded}>
        {typeof children === 'function' ? expanded && (children as () => ComponentChildren)() : children}
      </div>
    </div>
  );
}

/** Controls that belong to the row above them. */
export function Group({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="group" role="group" aria-label={label}>
      {children}
    </div>
  );
}

/** A few words among the controls. `code` is for a command, which one click selects. */
export function Note({ code, children }: { code?: boolean; children: ComponentChildren }): VNode {
  return <p class="note">{code ? <code>{children}</code> : children}</p>;
}
