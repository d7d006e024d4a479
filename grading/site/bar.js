// The bar above JupyterLite. It shows how far loading is, says what cannot work here, saves every edit, and
// gives the student the notebook to hand in.

const SAVE_AFTER = 500; // milliseconds after a change
const LOAD_WITHIN = 180_000;
const STEPS = 4;
const NARROW = 1100; // pixels. A tablet has no room for the file list beside a lab.
const NOT_LOADED = "Python has not loaded yet. If your connection is not slow, reload the page. Your work is kept.";
const OTHERS = "Use a current Chrome, Edge or Firefox, in an ordinary window.";

const bar = document.getElementById("labkit-bar");
const part = (name) => document.getElementById(`labkit-${name}`);
const obstacles = new Map(Object.entries(JSON.parse(bar.dataset.obstacles)));
const states = new WeakMap(); // by document: { step, text, problem, loaded, unsaved, untouched }
const lacking = whatIsLacking();
const linked = new URLSearchParams(location.search).get("path");
let app;

new ResizeObserver(() => {
  document.documentElement.style.setProperty("--labkit-bar", `${bar.offsetHeight}px`);
  window.dispatchEvent(new Event("resize"));
}).observe(bar);
show();

while (!window.jupyterapp) await pause(50);
app = window.jupyterapp;
app.shell.currentChanged.connect(followTabs);
if (linked) app.commands.commandExecuted.connect(keepFileListShut);
await app.restored;
followTabs();
if (!linked && !app.shell.currentWidget?.context) openStartPage();

part("download").onclick = () => download(app.shell.currentWidget.context);
part("backup").onclick = openStartPage;
document.addEventListener("visibilitychange", () => documents().forEach(({ context }) => save(context)));

function whatIsLacking() {
  if (!window.isSecureContext) return "The labs cannot run from this address. It must begin with https.";
  if (!window.WebAssembly?.Suspending) return `This browser cannot run the labs: it lacks WebAssembly's JSPI. ${OTHERS}`;
  if (!navigator.serviceWorker || !window.indexedDB) return `This browser would not keep your work. ${OTHERS}`;
  return "";
}

function show() {
  const context = app?.shell.currentWidget?.context;
  const state = states.get(context) ?? (app ? { step: STEPS, text: "" } : { step: 1, text: "Loading the notebook…" });
  const path = context?.path ?? (app ? "" : (linked ?? ""));
  const obstacle = obstacles.get(path.split("/")[0]);
  const problem =
    (obstacle && `This lab does not run in a browser. ${obstacle}`) || lacking || state.unsaved || state.problem;
  const [progress, words] = part("status").children;
  Object.assign(progress, { value: state.step, hidden: state.step === STEPS });
  words.textContent = state.text;
  part("problem").firstChild.textContent = problem ?? "";
  part("problem").hidden = !problem;
  part("backup").hidden = !app || path === bar.dataset.start;
  part("download").hidden = part("backup").hidden || !context || !path.endsWith(".ipynb");
}

function update(context, changes) {
  Object.assign(states.get(context), changes);
  show();
}

function documents() {
  return [...app.shell.widgets("main")].filter((tab) => tab.context);
}

function followTabs() {
  for (const { context, sessionContext } of documents()) {
    if (states.has(context)) continue;
    states.set(context, { step: STEPS, text: "" });
    saveEveryChange(context);
    context.pathChanged.connect(keepInAddress);
    context.ready.then(keepInAddress);
    if (sessionContext) followKernel(context, sessionContext);
    context.ready.then(() => app.shell.currentWidget?.context === context && isNarrow() && app.shell.collapseLeft());
  }
  keepInAddress();
  show();
}

/** So that a reload opens the file that is in front. No other tab comes back, since each would load a Python. */
function keepInAddress() {
  const path = app.shell.currentWidget?.context?.path;
  // JupyterLite decodes the value twice.
  if (path) history.replaceState(history.state, "", `?${new URLSearchParams({ path: path.replaceAll("%", "%25") })}`);
}

function isNarrow() {
  return window.innerWidth < NARROW;
}

/** JupyterLite opens the file list once, to show the file that a link names. */
async function keepFileListShut(commands, { id, result }) {
  if (id !== "docmanager:show-in-file-browser") return;
  commands.commandExecuted.disconnect(keepFileListShut);
  await result;
  if (isNarrow()) app.shell.collapseLeft();
}

function saveEveryChange(context) {
  let timer;
  const soon = () => {
    timer ??= setTimeout(async () => {
      await save(context);
      timer = undefined;
      if (!context.isDisposed && context.model.dirty && !states.get(context).unsaved) soon();
    }, SAVE_AFTER);
  };
  context.ready.then(() => {
    update(context, { untouched: workIn(context) });
    context.model.contentChanged.connect(soon);
  });
}

/** What the student has typed or run. Running the start page is no work. */
function workIn({ model, path }) {
  const content = model.toJSON();
  const cells = content.cells?.map((cell) => [cell.source, path !== bar.dataset.start && cell.execution_count]);
  return JSON.stringify(cells ?? content);
}

async function save(context) {
  if (context.isDisposed || !context.isReady || !context.model.dirty) return;
  const state = states.get(context);
  if (state.untouched === workIn(context)) {
    context.model.dirty = false; // a saved copy would hide the site's next version of it
    return;
  }
  if (state.untouched) navigator.storage?.persist?.(); // or a browser that is short of room may drop the work
  state.untouched = undefined;
  try {
    const before = JSON.stringify(context.model.toJSON());
    await context.save();
    // JupyterLab marks a document as saved even if it changed while that was under way.
    if (!context.isDisposed && JSON.stringify(context.model.toJSON()) !== before) context.model.dirty = true;
    update(context, { unsaved: "" });
  } catch (error) {
    update(context, { unsaved: `Your latest changes are not saved (${error.message}). Download your work now.` });
  }
}

/** Each new or restarted kernel is told which notebook it serves. Its answer shows that Python has loaded. */
function followKernel(context, session) {
  let latest;
  const prepare = async () => {
    const kernel = session.session?.kernel;
    if (!kernel) return;
    const turn = (latest = Symbol());
    const ask = async (call) => {
      const code = `await __import__("importlib").import_module("labkit.lessons.in_browser").${call}`;
      // A request is dropped if a cell ahead of it fails, so it is sent until it has been answered.
      for (;;) {
        const request = kernel.requestExecute({ code, silent: true, store_history: false, stop_on_error: false });
        const reply = await request.done;
        if (turn !== latest || reply?.content.status === "ok") return;
        if (reply?.content.traceback?.length) throw new Error(reply.content.evalue);
        await pause(200);
      }
    };
    update(context, { step: 2, text: "Loading Python. The first visit takes longest…", problem: "" });
    try {
      await ask(`prepare(${JSON.stringify(context.path)})`);
      if (turn !== latest) return;
      update(context, { loaded: true, step: 3, text: "Starting the sandbox…" });
      if (!lacking) await ask("start_sandbox()");
      if (turn === latest) update(context, { step: STEPS, text: "✓ Python is ready", problem: "" });
    } catch (error) {
      const problem = `Python did not start properly: ${error.message} Reload the page. Your work is kept.`;
      if (turn === latest && !context.isDisposed) update(context, { step: STEPS, text: "", problem });
    }
  };
  let restarting = false;
  session.kernelChanged.connect(prepare);
  session.statusChanged.connect((_, status) => {
    if (restarting && !status.endsWith("restarting")) prepare();
    restarting = status.endsWith("restarting");
  });
  update(context, { step: 2, text: "Loading Python. The first visit takes longest…" });
  prepare();
  // JupyterLite says nothing of a kernel whose download fails.
  setTimeout(() => states.get(context).loaded || update(context, { problem: NOT_LOADED }), LOAD_WITHIN);
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The notebook as it is on screen, so that this works even when the browser's storage is full. */
function download(context) {
  const notebook = context.model.toJSON();
  notebook.metadata.kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: context.path.split("/").pop() });
  link.click();
}

function openStartPage() {
  documents().forEach(({ context }) => save(context));
  return app.commands.execute("docmanager:open", { path: bar.dataset.start });
}
