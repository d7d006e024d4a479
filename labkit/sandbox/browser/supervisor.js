// Runs beside the kernel. It keeps one worker ready, gives it one job at a time, and ends it if time runs out.

const START_WITHIN = 120_000; // milliseconds. Our own start-up is neither timed nor blamed on the program.
const LONGEST_WAIT = 2 ** 31 - 1; // setTimeout fires at once for more
const NEWLINE = 10;

export class Supervisor {
  #setup;
  #worker;
  #ready;
  #queue = Promise.resolve();

  constructor(setup) {
    this.#setup = setup;
    this.#replaceWorker();
  }

  /** Resolves to the run's report. The program's start, and each of `calls`, has all of `timeout` seconds. */
  run(job, timeout, calls) {
    const report = this.#queue.then(() => this.#run(job, timeout, calls));
    this.#queue = report.catch(() => this.#replaceWorker());
    return report;
  }

  #replaceWorker() {
    this.#worker?.terminate();
    const worker = (this.#worker = new Worker(this.#setup.scripts["worker.js"], { type: "module" }));
    let timer;
    this.#ready = new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error("its worker did not start in time")), START_WITHIN);
      worker.onerror = (event) => reject(new Error(event.message || "its worker did not load"));
      worker.onmessage = ({ data }) => (data.ready ? resolve() : reject(new Error(data.failed)));
    }).finally(() => clearTimeout(timer));
    this.#ready.catch(() => {}); // the next job reports it
    worker.postMessage(this.#setup);
  }

  async #run(job, timeout, calls) {
    await this.#ready;
    const worker = this.#worker;
    const streams = { stdout: [], stderr: [], channel: [] };
    let timer, began;
    const { ended, spent } = await new Promise((resolve, reject) => {
      const overdue = () => resolve({ ended: { exitCode: null, stoppedFor: "time", note: "" }, spent: true });
      let restarts = calls + 1; // the channel's first line says that the program has started
      timer = setTimeout(() => reject(new Error("its worker did not answer")), START_WITHIN);
      worker.onerror = (event) => reject(new Error(event.message));
      worker.onmessage = ({ data }) => {
        if (data.ended) return resolve(data);
        streams[data.stream].push(data.bytes);
        if (data.stream === "channel" && restarts && data.bytes.at(-1) === NEWLINE) {
          restarts -= 1;
          began ??= performance.now();
          clearTimeout(timer);
          timer = setTimeout(overdue, Math.min(timeout * 1000, LONGEST_WAIT));
        }
      };
      worker.postMessage(job, [job.buffer]);
    }).finally(() => clearTimeout(timer));
    worker.onmessage = null;
    if (spent) this.#replaceWorker();
    if (began === undefined) throw new Error(ended.note || "its worker ended before the program began");
    return { ...ended, ...streams, seconds: (performance.now() - began) / 1000 };
  }
}
