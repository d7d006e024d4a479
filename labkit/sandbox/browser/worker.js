// The worker that runs programs. It is sent programs and their inputs, never a check or an expected value.
//
// Starting Python takes as long as a hundred programs do. So it starts once, and its memory is copied. A program
// can change only that memory and its own folder (see imports.js), and both are put back before the next one.

const PROMPT_WRITES = 1000; // to each stream. These are sent at once, so a timeout loses none; later ones in batches.
const BATCH_BYTES = 1 << 16;
const GROWN_BYTES = 128 << 20; // memory never shrinks, so a worker that has grown past this is replaced

onmessage = async ({ data: setup }) => {
  try {
    const run = await start(setup);
    onmessage = ({ data: job }) => run(job);
    postMessage({ ready: true });
  } catch (error) {
    postMessage({ failed: error.note || error.message || `error ${error.errno}` });
  }
};

async function start({ scripts, runtime, library, limits }) {
  const { Ending, SIGSEGV, guard } = await import(scripts["imports.js"]);
  const { Files } = await import(scripts["files.js"]);
  const { python, seal } = await load(runtime, (imports) => guard(imports, limits.memory));

  python.FS.writeFile("/lib/labkit.zip", library);
  const prepare = `import sys; sys.path.append("/lib/labkit.zip")
from labkit.sandbox.browser.worker_main import prepare; prepare()`;
  if (python._PyRun_SimpleString(python.stringToNewUTF8(prepare))) throw new Error("its Python did not start");
  python.FS.unlink("/lib/labkit.zip");

  let output;
  const overLimit = (stoppedFor) => {
    throw new Ending(null, { stoppedFor });
  };
  const files = new Files(python.FS, limits, (name, bytes) => output.write(name, bytes), () => overLimit("files"));
  const serve = python.stringToNewUTF8("__import__('sys').modules.pop('labkit_serve')()");
  // This runs it on a stack of its own, which is deeper than a worker's.
  const runPython = WebAssembly.promising(python._PyRun_SimpleString);
  const reset = remember(python);
  seal();

  return async (job) => {
    output = new Output(limits, overLimit);
    let ending = new Ending(1);
    try {
      files.open(job);
      await runPython(serve);
    } catch (error) {
      if (error instanceof Ending) ending = error;
      else if (/call stack|too much recursion/i.test(error?.message)) {
        ending = new Ending(null, { stoppedFor: "recursion in a browser" });
      } else ending = new Ending(-SIGSEGV, { note: String(error) });
    }
    output.flush();
    // Only an ending of our own is known to have left Emscripten's JavaScript in order.
    const spent = python.HEAPU8.length > GROWN_BYTES || ending.exitCode === -SIGSEGV || /recursion/.test(ending.stoppedFor);
    postMessage({ ended: { ...ending }, spent });
    if (!spent) reset();
  };
}

/** Pyodide's Python, taken before Pyodide builds the bridge to JavaScript, which a program must not have. */
async function load(runtime, guard) {
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const { default: create } = await import(`${runtime}pyodide.asm.mjs`);
  return new Promise((resolve, reject) => {
    const createPyodideModule = async (settings) => {
      let seal;
      const instantiateWasm = (imports, done) => {
        seal = guard(imports.env);
        return settings.instantiateWasm(imports, done);
      };
      resolve({ python: await create({ ...settings, instantiateWasm }), seal });
      return new Promise(() => {});
    };
    const env = { PYTHONINSPECT: "", PYTHONUTF8: "1" };
    loadPyodide({ indexURL: runtime, env, createPyodideModule }).catch(reject);
  });
}

/** Returns the function that makes every byte of memory, and the stack pointer, what it is now. */
function remember(python) {
  const stack = python.stackSave();
  const [stackEnd, heapEnd] = [python._emscripten_stack_get_end(), python._sbrk(0)];
  const [below, above] = [python.HEAPU8.slice(0, stackEnd), python.HEAPU8.slice(stack, heapEnd)];
  return () => {
    python.HEAPU8.set(below);
    python.HEAPU8.fill(0, stackEnd, stack);
    python.HEAPU8.set(above, stack);
    python.HEAPU8.fill(0, heapEnd);
    python.stackRestore(stack);
  };
}

/** One run's streams, on their way to the supervisor. */
class Output {
  constructor(limits, overLimit) {
    const stream = (room, limit) => ({ room, limit, writes: 0, held: [], heldBytes: 0 });
    this.overLimit = overLimit;
    this.streams = {
      stdout: stream(limits.output, "output"),
      stderr: stream(limits.output, "output"),
      channel: stream(limits.returned, "returned values"),
    };
  }

  write(name, bytes) {
    const stream = this.streams[name];
    const kept = bytes.slice(0, stream.room);
    if (kept.length) stream.held.push(kept);
    stream.room -= kept.length;
    stream.heldBytes += kept.length;
    if (kept.length < bytes.length) this.overLimit(stream.limit);
    if (++stream.writes <= PROMPT_WRITES || stream.heldBytes >= BATCH_BYTES) this.flush();
  }

  flush() {
    for (const [name, stream] of Object.entries(this.streams)) {
      if (!stream.heldBytes) continue;
      const bytes = stream.held.length === 1 ? stream.held[0] : new Uint8Array(stream.heldBytes);
      if (stream.held.length > 1) stream.held.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
      Object.assign(stream, { held: [], heldBytes: 0 });
      postMessage({ stream: name, bytes }, [bytes.buffer]);
    }
  }
}
