// What `terrawave bench` measures.
export { runBenchmark as measure } from '../../src/bench/benchmark.js';
export { describeBenchmark as describe } from '../../src/bench/report.js';
