import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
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
  children: ComponentChildren;
}

/** Controls under a title that shows and hides them. */
export function Section({ title, hint, open = false, detail, tools, children }: SectionProps): VNode {
  const [chosen, setChosen] = useState<boolean>();
  const expanded = chosen ?? open;
  return (
    <div class="section" role="group" aria-label={title}>
      <Remarks>
        <div class="heading">
          <button type="button" title={hint} aria-expanded={expanded} onClick={() => setChosen(!expanded)}>
            <span class="title">{title}</span> <span class="detail">{detail}</span>
          </button>
          {tools}
        </div>
      </Remarks>
      <div class="contents" hidden={!expanded}>
        {children}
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
