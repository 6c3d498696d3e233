import type { ButtonHTMLAttributes, VNode } from 'preact';
import { element } from '../page.js';
import { rove } from './roving.js';
import type { Shaper } from './shaper.js';
import { tools, type Tool } from './tools.js';

const ICONS = {
  sea: 'M3 14c3-3 6 3 9 0s6 3 9 0M3 19c3-3 6 3 9 0s6 3 9 0M12 3v6M9 6h6',
  mask: 'M2 12c5-8 15-8 20 0-5 8-15 8-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5',
};

type ToolButtonProps = Pick<Tool, 'name' | 'hint' | 'icon'> &
  Pick<ButtonHTMLAttributes, 'aria-pressed' | 'aria-disabled' | 'tabIndex' | 'onClick'>;

function ToolButton({ name, hint, icon, tabIndex = -1, ...rest }: ToolButtonProps): VNode {
  return (
    <button {...rest} type="button" tabIndex={tabIndex} aria-label={name} title={hint}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
      <span>{name}</span>
    </button>
  );
}

export function Strip({ shaper }: { shaper: Shaper }): VNode {
  const { sketcher, selection, layer } = shaper;
  const { sketch } = sketcher;
  const buttonOf = (tool: Tool): VNode => (
    <ToolButton
      key={tool.name}
      name={tool.name}
      hint={tool.hint}
      icon={tool.icon}
      aria-pressed={tool === sketch?.tool}
      aria-disabled={tool.edits && !layer}
      onClick={() => {
        sketcher.choose(tool === sketch?.tool ? undefined : tool);
        // Enter then finishes the sketch, and does not press this button again.
        if (sketcher.sketch) element('picture', HTMLElement).focus();
      }}
    />
  );
  return (
    <div class="strip" role="toolbar" aria-label="Tools" onKeyDown={rove}>
      <ToolButton
        name="new"
        hint="Starts again from open sea. Undo brings this land back."
        icon={ICONS.sea}
        tabIndex={0}
        onClick={() => shaper.startAfresh()}
      />
      <hr />
      {tools.filter(({ edits }) => !edits).map(buttonOf)}
      <hr />
      {tools.filter(({ edits }) => edits).map(buttonOf)}
      <ToolButton
        name="mask"
        hint="Shows the selected layer's mask on the ground."
        icon={ICONS.mask}
        aria-pressed={selection.showsMask}
        onClick={() => (selection.showsMask = !selection.showsMask)}
      />
    </div>
  );
}
