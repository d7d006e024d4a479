// A program's files and streams. All are in this worker's memory: the notebook's are not mounted here at all.

const FOLDER = "/program";
const [EACCES, ENAMETOOLONG, ESPIPE] = [2, 37, 70];
const LONGEST_NAME = 255;
const LONGEST_PATH = 4096;

export class Files {
  #fs;
  #limits;
  #overfull;
  #made = new Set();
  #unread = new Uint8Array();

  /** `write(stream, bytes)` gets what the program writes. `overfull()` is called at a limit, and must throw. */
  constructor(fs, limits, write, overfull) {
    [this.#fs, this.#limits, this.#overfull] = [fs, limits, overfull];
    for (const stream of fs.streams) if (stream) fs.close(stream);
    fs.lookupPath("/proc/self/fd", { follow_mount: false }).node.mounted = null; // `unmount` cannot find it
    for (const name of ["tty", "tty1", "stdin", "stdout", "stderr"]) fs.unlink(`/dev/${name}`);
    for (const [minor, name] of ["stdout", "stderr", "channel"].entries()) {
      const device = fs.makedev(80, minor);
      fs.registerDevice(device, {
        read: (_, buffer, offset, length) => (name === "channel" ? this.#readJob(buffer, offset, length) : 0),
        write: (_, buffer, offset, length) => {
          write(name, new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length));
          return length;
        },
        llseek: () => this.#fail(ESPIPE),
      });
      fs.mkdev(`/dev/${name}`, device);
    }
    fs.mkdir(FOLDER);
    this.#freeze(fs.root);
    fs.MAX_OPEN_FDS = limits.openFiles;
  }

  /** Give the next program an empty folder, and descriptors 0 to 3. It reads `job` from the last. */
  open(job) {
    const fs = this.#fs;
    for (const stream of fs.streams) if (stream) fs.close(stream);
    fs.chdir("/");
    if (this.#made.size) fs.unmount(FOLDER);
    this.#made.clear();
    this.#meter(fs.mount(fs.filesystems.MEMFS, {}, FOLDER));
    fs.chdir(FOLDER);
    fs.open("/dev/null", "r");
    fs.open("/dev/stdout", "w");
    fs.open("/dev/stderr", "w");
    fs.open("/dev/channel", "r+");
    this.#unread = job;
  }

  #readJob(buffer, offset, length) {
    const part = this.#unread.subarray(0, length);
    buffer.set(part, offset);
    this.#unread = this.#unread.subarray(part.length);
    return part.length;
  }

  #fail(errno) {
    throw new this.#fs.ErrnoError(errno);
  }

  /** Leave a node, and all beneath it, only the operations that read. */
  #freeze(node) {
    const refuse = () => this.#fail(EACCES);
    const { getattr, lookup, readdir, readlink } = node.node_ops;
    const changes = { setattr: refuse, mknod: refuse, rename: refuse, unlink: refuse, rmdir: refuse, symlink: refuse };
    node.node_ops = { getattr, lookup, readdir, readlink, ...changes };
    if (this.#fs.isFile(node.mode)) {
      const { llseek, read } = node.stream_ops;
      node.stream_ops = { llseek, read, write: refuse };
    }
    if (this.#fs.isDir(node.mode)) for (const child of Object.values(node.contents)) this.#freeze(child);
  }

  /** Make a node of the program's own folder ask for room before it grows. */
  #meter(node) {
    const [nodeOps, streamOps] = [node.node_ops, node.stream_ops];
    const short = (text, most) => text.length <= most || this.#fail(ENAMETOOLONG);
    node.node_ops = { ...nodeOps };
    if (this.#fs.isDir(node.mode)) {
      node.node_ops.mknod = (parent, name, ...rest) =>
        short(name, LONGEST_NAME) && this.#meter(nodeOps.mknod(parent, name, ...rest));
      node.node_ops.symlink = (parent, name, target) =>
        short(name, LONGEST_NAME) && short(target, LONGEST_PATH) && this.#meter(nodeOps.symlink(parent, name, target));
      node.node_ops.rename = (old, parent, name) => short(name, LONGEST_NAME) && nodeOps.rename(old, parent, name);
    } else if (this.#fs.isFile(node.mode)) {
      node.node_ops.setattr = (_, changes) => {
        this.#makeRoom(node, changes.size ?? 0);
        nodeOps.setattr(node, changes);
      };
      node.stream_ops = {
        ...streamOps,
        write: (stream, buffer, offset, length, position) => {
          this.#makeRoom(node, position + length);
          return streamOps.write(stream, buffer, offset, length, position);
        },
      };
    }
    this.#made.add(node);
    this.#makeRoom(node, 0);
    return node;
  }

  #makeRoom(node, size) {
    const fits = () => {
      let bytes = Math.max(0, size - (node.usedBytes ?? 0));
      for (const each of this.#made) bytes += each.usedBytes ?? 0;
      return bytes <= this.#limits.disk && this.#made.size <= this.#limits.files + 1; // the folder itself is free
    };
    if (fits()) return;
    const open = new Set(this.#fs.streams.map((stream) => stream?.node));
    for (const each of this.#made) {
      const deleted = each.parent !== each && each.parent.contents[each.name] !== each;
      if (deleted && !open.has(each)) this.#made.delete(each);
    }
    if (!fits()) this.#overfull();
  }
}
