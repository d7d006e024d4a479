// node precompile.mjs PYODIDE_FOLDER ARCHIVES_FOLDER: add bytecode to each zip file in the second folder.
// Only Pyodide's own Python can write bytecode for it. Without any, every start would compile IPython again.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: runtime, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/archives", archives);
pyodide.runPython(`
import importlib.util, marshal, pathlib, re, sys, warnings, zipfile

warnings.simplefilter("ignore")
UNCHECKED = (1).to_bytes(4, "little")  # PEP 552: trust the bytecode without reading its source
SELDOM_IMPORTED = re.compile("chardet/|hypothesis/|pygments/lexers/(?!python|_mapping|__init__)")  # not worth the download

for path in sorted(pathlib.Path("/archives").glob("*.zip")):
    stays_zipped = path.name == "python_stdlib.zip"
    home = "/lib/python%d%d.zip" % sys.version_info[:2] if stays_zipped else "site-packages"
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, source in files.items():
            if not (stays_zipped and name.endswith(".py")):  # tracebacks need every source but Python's own
                archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
            if not name.endswith(".py") or SELDOM_IMPORTED.match(name):
                continue
            try:
                code = compile(source, f"{home}/{name}", "exec", dont_inherit=True)
            except SyntaxError:
                continue  # a template, or a practice program that is meant to fail
            header = importlib.util.MAGIC_NUMBER + UNCHECKED + importlib.util.source_hash(source)
            target = name + "c" if stays_zipped else importlib.util.cache_from_source(name)
            archive.writestr(zipfile.ZipInfo(target), header + marshal.dumps(code), zipfile.ZIP_DEFLATED)
`);
