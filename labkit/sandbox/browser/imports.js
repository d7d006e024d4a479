// WebAssembly can touch nothing but its own memory and the functions that it imports. Pyodide imports several
// hundred, and through them all of JavaScript. Once sealed, only those listed here still work.

const words = (text) => text.trim().split(/\s+/);

// Their only lasting effects are on the files, which files.js guards and resets.
const ALLOWED = new Set(words(`
  fd_close fd_fdstat_get fd_pread fd_pwrite fd_read fd_seek fd_sync fd_write
  __syscall_chdir __syscall_chmod __syscall_dup __syscall_dup3 __syscall_faccessat __syscall_fadvise64
  __syscall_fchdir __syscall_fchmod __syscall_fchmodat2 __syscall_fcntl64 __syscall_fdatasync __syscall_fstat64
  __syscall_ftruncate64 __syscall_getcwd __syscall_getdents64 __syscall_ioctl __syscall_lstat64 __syscall_mkdirat
  __syscall_newfstatat __syscall_openat __syscall_poll __syscall_readlinkat __syscall_renameat __syscall_rmdir
  __syscall_stat64 __syscall_symlinkat __syscall_truncate64 __syscall_unlinkat __syscall_utimensat _try_fcntl64
  clock_res_get clock_time_get emscripten_date_now emscripten_get_now random_get
  _gmtime_js _localtime_js _mktime_js _timegm_js _tzset_js
  emscripten_get_heap_max _PyEM_TrampolineCall_JS __call_sighandler
`));

const EPERM = 63; // Emscripten numbers its errors as WASI does
const EAI_FAIL = -4;
export const [SIGABRT, SIGSEGV, SIGSYS] = [6, 11, 31];

/** Thrown through Python's frames to end a run. */
export class Ending {
  constructor(exitCode, { stoppedFor = "", note = "" } = {}) {
    Object.assign(this, { exitCode, stoppedFor, note });
  }
}

/** Rewrite `imports` in place, before the module is instantiated. Returns the function that seals them. */
export function guard(imports, mostMemory) {
  let sealed = false;
  const end = (ending) => {
    throw ending;
  };
  const grow = imports.emscripten_resize_heap;
  const replacements = {
    exit: (code) => end(new Ending(code & 0xff)),
    proc_exit: (code) => end(new Ending(code & 0xff)),
    _abort_js: () => end(new Ending(-SIGABRT)),
    emscripten_resize_heap: (bytes) => bytes >>> 0 <= mostMemory && grow(bytes),
    _emscripten_runtime_keepalive_clear: () => {},
    __syscall_getuid32_js: () => 0,
    __syscall_umask_js: () => 0,
    _emscripten_system: () => -EPERM,
    _maybe_poll_async: () => null, // that is, use the ordinary poll
    _mmap_js: () => -EPERM,
    _setitimer_js: () => -EPERM,
    getaddrinfo: () => EAI_FAIL,
  };
  const refusal = (name) => {
    if (name.startsWith("__syscall_")) return () => -EPERM;
    const note = `The program was stopped: it tried to call out to the browser (${name}).`;
    return () => end(new Ending(-SIGSYS, { note }));
  };
  for (const [name, original] of Object.entries(imports)) {
    if (typeof original !== "function" || ALLOWED.has(name)) continue;
    const replacement = Object.hasOwn(replacements, name) ? replacements[name] : refusal(name);
    // Emscripten keeps each function's signature as a property of it.
    imports[name] = Object.assign((...args) => (sealed ? replacement : original)(...args), original);
  }
  return () => {
    sealed = true;
  };
}
