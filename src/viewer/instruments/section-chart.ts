import type uPlot from 'uplot';
import type { Section } from '../../cpu/section.js';
import type { Field } from '../../field/field.js';
import { formatFigure } from '../../format.js';
import { themeColor } from '../page.js';
import { curvesOf, hasBlends, shapeNames } from './section-curves.js';
import { axis, NO_VALUE, type Plot } from './plot.js';

const value = (_: uPlot, figure: number | null): string => (figure === null ? NO_VALUE : formatFigure(figure, 5));

function total(label: string, stroke: string, heights: number[]): { heights: number[]; series: uPlot.Series } {
  return { heights, series: { label, stroke, width: 2, class: 'total' } };
}

function totalsOf(field: Field, { sum, heights }: Section): ReturnType<typeof total>[] {
  if (hasBlends(field)) return [total('height', '#fff', heights)];
  const operations = new Set(field.stages.flatMap(({ operation }) => operation?.operator.kind ?? []));
  if (operations.size === 0) return [total('sum, which is the height', '#fff', heights)];
  return [
    total('sum', themeColor('warning'), sum),
    total(`height after the ${[...operations].join(' and ')}`, '#fff', heights),
  ];
}

/** `onPoint` is told the share of the line at which the cursor stands. */
export function showSection(
  plot: Plot,
  field: Field,
  section: Section,
  onPoint: (share: number | undefined) => void,
): void {
  const parts = curvesOf(section, shapeNames(field)).map(({ label, heights }, index) => ({
    heights,
    // The hues keep clear of the sum's orange.
    series: { label, stroke: `hsl(${90 + ((110 + 97 * index) % 260)} 70% 66% / 0.8)` },
  }));
  // Later series are drawn on top. The stylesheet puts the totals first in the legend.
  const curves = [...parts, ...totalsOf(field, section)];
  plot.show(
    {
      scales: { x: { time: false } },
      axes: [axis('distance along the line', 20), axis('height', 42)],
      cursor: { y: false },
      hooks: {
        setCursor: [
          ({ cursor: { idx }, data }) => onPoint(typeof idx === 'number' ? idx / (data[0].length - 1) : undefined),
        ],
      },
      series: [
        { label: 'distance', value },
        ...curves.map(({ series }) => ({ ...series, value, points: { show: false } })),
      ],
    },
    [section.distances, ...curves.map(({ heights }) => heights)],
  );
}
