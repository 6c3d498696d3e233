/**
 * Runs in the page. It lists the tasks that workers are given in `asked`, and keeps those for which `holds(task)` is true
 * from starting until `release()`, so that a test need not race them.
 */
export function holdWorkers() {
  const { postMessage } = Worker.prototype;
  const held = [];
  Object.assign(globalThis, { asked: [], holds: () => false });
  Worker.prototype.postMessage = function (task) {
    globalThis.asked.push(task.name);
    const start = () => postMessage.call(this, task);
    if (globalThis.holds(task)) held.push(start);
    else start();
  };
  globalThis.release = () => {
    globalThis.holds = () => false;
    for (const start of held.splice(0)) start();
  };
}

export const hold = (viewer, name) =>
  viewer.page.evaluate((name) => void (globalThis.holds = (task) => task.name === name), name);

export const release = (viewer) => viewer.page.evaluate(() => globalThis.release());

export const timesAsked = (viewer, name) =>
  viewer.page.evaluate((name) => globalThis.asked.filter((each) => each === name).length, name);
