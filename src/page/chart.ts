import {
  LineChart,
  type LineSeriesOption,
  ScatterChart,
  type ScatterSeriesOption,
  TreemapChart,
  type TreemapSeriesOption,
} from 'echarts/charts';
import {
  DataZoomSliderComponent,
  type DataZoomComponentOption,
  GridComponent,
  type GridComponentOption,
  TooltipComponent,
  type TooltipComponentOption,
} from 'echarts/components';
import { type ComposeOption, init, use } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import { listOf, once } from '../model/collections.js';
import { type Child, el } from './dom.js';
import { color, onThemeChange } from './theme.js';

use([LineChart, ScatterChart, TreemapChart, DataZoomSliderComponent, GridComponent, TooltipComponent, CanvasRenderer]);

export type Option = ComposeOption<
  | LineSeriesOption
  | ScatterSeriesOption
  | TreemapSeriesOption
  | DataZoomComponentOption
  | GridComponentOption
  | TooltipComponentOption
>;

/** The point under the pointer. */
export interface Point {
  seriesIndex?: number;
  dataIndex: number;
  data: unknown;
}

export interface Drawing {
  /** For screen readers. */
  label: string;
  height: number;
  option(isNarrow: boolean): Option;
  /** Its first line is the heading. */
  tip(point: Point): Child[];
  /** Whether the tip is about a whole place on the x axis. */
  byAxis?: boolean;
  pick?(point: Point): void;
}

const NARROW = 520;

/** Draws once the element has a size, and again when that or the theme changes. */
export function chart(drawing: Drawing): HTMLElement {
  const element = el('div', { class: 'chart', role: 'img', 'aria-label': drawing.label });
  element.style.height = `${drawing.height}px`;
  // ECharts reports a tap before the browser's own click. A pick scrolls, so that click would then press something else.
  let picked: Point | undefined;
  element.addEventListener('pointerdown', () => (picked = undefined));
  element.addEventListener('click', () => picked && drawing.pick?.(picked));
  const instance = once(() => {
    const made = init(element);
    made.on('click', (point) => {
      picked = point;
    });
    return made;
  });
  let isNarrow: boolean | undefined;
  const draw = (): void => {
    const textStyle = { fontFamily: getComputedStyle(element).fontFamily };
    instance().setOption({
      animation: false,
      textStyle,
      tooltip: tooltipOf(drawing),
      ...drawing.option(isNarrow === true),
    });
  };
  new ResizeObserver(() => {
    const wasNarrow = isNarrow;
    isNarrow = element.clientWidth < NARROW;
    if (wasNarrow !== undefined) instance().resize();
    if (wasNarrow !== isNarrow) draw();
  }).observe(element);
  onThemeChange(draw);
  return element;
}

function tooltipOf(drawing: Drawing): TooltipComponentOption {
  return {
    trigger: drawing.byAxis ? 'axis' : 'item',
    confine: true,
    transitionDuration: 0,
    backgroundColor: color('card'),
    borderColor: color('edge'),
    textStyle: { color: color('text'), fontSize: 13 },
    // An element, since ECharts would take a string for HTML.
    formatter(points) {
      const lines = listOf(points)
        .slice(0, 1)
        .flatMap((point) => drawing.tip(point));
      return el('div', { class: 'tip' }, ...lines.filter(Boolean).map((line) => el('div', {}, line)));
    },
  };
}

export function axisStyle(hasGrid: boolean): Record<'axisLine' | 'axisTick' | 'splitLine', object> {
  return {
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { show: hasGrid, lineStyle: { color: color('rule') } },
  };
}

export function labelStyle(): { color: string; hideOverlap: boolean } {
  return { color: color('muted'), hideOverlap: true };
}
