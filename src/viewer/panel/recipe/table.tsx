import type { VNode } from 'preact';
import { Button } from '../widgets/buttons.js';
import { Remarks } from '../widgets/row.js';
import { Cell, type Bound } from './cell.js';

interface TableProps {
  /** What one row is called. */
  noun: string;
  /** The labels of the first row's cells head the columns. */
  rows: readonly (readonly Bound[])[];
  canRemove: boolean;
  onRemove: (row: number) => void;
}

/** A list with one line for each entry. */
export function Table({ noun, rows, canRemove, onRemove }: TableProps): VNode {
  return (
    <div class="table" style={{ '--columns': rows.at(0)?.length ?? 1 }}>
      <div class="line columns" aria-hidden="true">
        <span>{noun}</span>
        {rows.at(0)?.map(({ label, hint }) => (
          <span title={hint}>{label}</span>
        ))}
      </div>
      {rows.map((cells, row) => (
        <Remarks key={row}>
          <div class="line">
            <span aria-hidden="true">{row + 1}</span>
            {cells.map((cell) => (
              <span data-label={cell.label}>
                <Cell {...cell} label={`${noun} ${row + 1} ${cell.label}`} />
              </span>
            ))}
            <Button
              icon="remove"
              label={`Remove ${noun} ${row + 1}`}
              hint={canRemove ? `Removes this ${noun}.` : `There can be no fewer ${noun}s.`}
              disabled={!canRemove}
              onClick={() => onRemove(row)}
            />
          </div>
        </Remarks>
      ))}
    </div>
  );
}
