// All that needs the chart library, which is loaded only when a chart is first shown.
export { Plot } from './plot.js';
export { showSection } from './section-chart.js';
export { showSpectrum } from './spectrum-chart.js';
export { statedSpectrum } from '../../verify/spectrum.js';
