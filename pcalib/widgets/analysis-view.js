// The view of the "Your data" page. Python writes all of the HTML; this carries files and settings to it.
import { drawLongList, tickFound, workColumnList } from "./analysis-columns.js";
import { formValues, keepAxesApart, setFormValues, settingsOf, showAxes } from "./analysis-form.js";
import { openMenu, placeInGrid } from "./analysis-grid.js";
import { nameRows } from "./analysis-rows.js";
import { saveFile } from "./analysis-saving.js";

const PIECE = 4_000_000; // Jupyter's socket refuses a message over 10 MB

// `send(request, bytes)` resolves to Python's reply. `memory` keeps the reader's work while they visit other pages.
export function connect(root, send, memory = null) {
  const find = (selector) => root.querySelector(selector);
  const picker = find("input[type=file]");
  const status = find(".pca-a-status");
  const released = watchPresses(root);
  const settings = () => settingsOf(find("form"), chosenK);
  let queue = Promise.resolve();
  let latest = 0;
  let file = null;
  let chosenK = null;
  let held = null; // the form's `values` and `settings`, while a correction to the file replaces the form
  let typingK = false; // a reply must not overwrite a number that is not yet entered

  function fail(message) {
    const box = Object.assign(document.createElement("p"), { className: "pca-a-advice pca-a-fault" });
    box.textContent = message;
    find("[data-part=problem]").replaceChildren(box);
    box.scrollIntoView({ block: "nearest" });
  }

  function paint(reply) {
    keepingFocus(find("[data-part=results]"), () => {
      for (const [name, html] of Object.entries(reply.parts)) find(`[data-part=${name}]`).innerHTML = html;
    });
    drawLongList(find("form"));
    if (reply.carried) {
      setFormValues(find("form"), held.values);
      rememberSettings();
    }
    status.textContent = reply.status ?? "";
    if (!reply.k) return;
    find("[name=k]").max = reply.rank;
    if (!typingK) find("[name=k]").value = reply.k;
    showAxes(find("form"), reply);
  }

  // One request is in flight at a time, and one that a later request has overtaken is dropped.
  function update(doing, work, opening = false) {
    const ticket = ++latest;
    root.dataset.busy = "";
    status.textContent = doing;
    if (opening) for (const part of root.querySelectorAll("form, [data-part=results] > *")) part.inert = true;
    queue = queue.then(async () => {
      if (ticket !== latest) return;
      const outcome = await work().catch((error) => ({ error }));
      await released();
      if (ticket !== latest) return;
      if (outcome.error) {
        paint({ parts: opening ? { account: "", settings: "", results: "" } : { results: "" } });
        fail(outcome.error.message);
      } else paint(outcome);
      delete root.dataset.busy;
    });
    return queue;
  }

  async function sendFile({ blob, name, options }, kept) {
    const bytes = new Uint8Array(await blob.arrayBuffer());
    const reply = await send({ action: "file", name, options, settings: kept?.settings }, bytes);
    // Even a reply that is overtaken counts, since Python now holds that reading.
    if (reply.carried) {
      Object.assign(kept.settings, reply.carried);
      Object.assign(kept.values, reply.carried, { colour: [reply.carried.colour] });
    }
    return reply;
  }

  // A table is `{example}`, or a file as `{blob, name, options}`. The same blob again is a correction.
  function open(table) {
    const form = find("form");
    if (!table.blob || table.blob !== file?.blob) held = chosenK = null;
    else if (form && !form.inert) held = { values: formValues(form), settings: settings() };
    file = table.blob ? table : null;
    if (file) return update(`Reading ${file.name}…`, () => sendFile(table, held), true);
    return update("Opening…", () => send({ action: "example", name: table.example }), true);
  }

  function choose(table) {
    memory?.keepTable(table);
    return open(table);
  }

  // What cannot be a table is turned away here, and the results stay as they are.
  function read(blob, name, options = {}) {
    const limit = Number(picker.dataset.limit);
    const size = `${(blob.size / 1e6).toFixed(1)} MB`;
    if (blob.size > limit) return fail(`${name} was not opened. It holds ${size}, and the limit is ${limit / 1e6} MB.`);
    if (!blob.size) return fail(`${name} was not opened, because it is empty.`);
    return choose({ blob, name, options });
  }

  function rememberSettings() {
    memory?.keepSettings({ values: formValues(find("form")), k: chosenK });
  }

  function analyse() {
    rememberSettings();
    return update("Working…", () => send({ action: "analyse", settings: settings() }));
  }

  async function resume() {
    const kept = await memory?.recall();
    if (!kept || latest) return;
    await open(kept.table);
    if (!kept.settings || latest > 1 || !find("form")) return;
    setFormValues(find("form"), kept.settings.values);
    chosenK = kept.settings.k;
    analyse();
  }

  const actions = {
    choose: () => picker.click(),
    paste() {
      const cells = find("textarea").value;
      if (cells.trim()) read(new Blob([cells]), "pasted.txt");
      else fail("There is nothing to analyse yet. Paste some cells into the box first.");
    },
    example: (example) => choose({ example }),
    menu: (_, opener) => openMenu(opener),
    async answer(choice, button) {
      const returnToGrid = placeInGrid(root, button);
      const options = Object.entries({ ...file.options, ...JSON.parse(choice) });
      await read(file.blob, file.name, Object.fromEntries(options.filter(([, value]) => value !== null)));
      if (returnToGrid) returnToGrid();
      else find("[data-part=problem] button, summary")?.focus();
    },
    set(values) {
      setFormValues(find("form"), JSON.parse(values));
      analyse();
    },
    tick(which) {
      tickFound(find("form"), which === "All");
      analyse();
    },
    download(name) {
      const chosen = settings();
      async function fetchText(written) {
        const { text, refusal } = await send({ action: "download", name: written, settings: chosen });
        if (refusal) throw new Error(refusal);
        return text;
      }
      queue = queue.then(() => saveFile(name, fetchText)).catch((error) => fail(error.message));
    },
    async copy() {
      await queue; // for the paragraph of the latest settings
      const paragraph = find(".pca-a-paragraph");
      if (!paragraph) return;
      getSelection().selectAllChildren(paragraph);
      await navigator.clipboard?.writeText(paragraph.textContent).then(
        () => (find("[data-do=copy]").textContent = "Copied"),
        () => fail("The browser would not copy the paragraph. It is selected, so you can copy it by hand."),
      );
    },
  };

  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-do]");
    if (button) actions[button.dataset.do](button.value, button);
  });
  root.addEventListener("submit", (event) => event.preventDefault());
  root.addEventListener("input", ({ target }) => (typingK ||= target.name === "k"));
  for (const done of ["change", "focusout"])
    root.addEventListener(done, ({ target }) => (typingK &&= target.name !== "k"));
  root.addEventListener("change", ({ target }) => {
    if (target === picker) {
      if (picker.files.length) read(picker.files[0], picker.files[0].name);
      picker.value = ""; // so that the same file, once mended, can be chosen again
    } else if (target.form && target.name) {
      if (target.name === "k") chosenK = target.value === "" ? null : Math.round(target.value);
      if (["across", "up"].includes(target.name)) keepAxesApart(target);
      analyse();
    }
  });
  acceptDrops(root, (files) => {
    if (files.length === 1) read(files[0], files[0].name);
    else fail("Drop one file at a time.");
  });
  workColumnList(root);
  nameRows(root);
  resume();
}

// Pressing a button ends the typing of k, and so starts an analysis. If its results replaced the button while it was
// down, there would be no click. This returns a function that waits until no button or link is being pressed.
function watchPresses(root) {
  let press = Promise.resolve();
  root.addEventListener("pointerdown", ({ target, button }) => {
    if (button || !target.closest("button, a")) return;
    press = new Promise((resolve) => {
      const listening = new AbortController();
      const release = () => {
        listening.abort();
        setTimeout(resolve); // after the click
      };
      for (const end of ["pointerup", "pointercancel", "contextmenu"])
        addEventListener(end, release, { capture: true, signal: listening.signal });
    });
  });
  return () => press;
}

// Moves the focus from a button that `repaint` replaces to its successor.
function keepingFocus(part, repaint) {
  const focused = part.querySelector("button:focus");
  repaint();
  const isSame = (button) => button.dataset.do === focused.dataset.do && button.value === focused.value;
  if (focused) [...part.querySelectorAll("button")].find(isSame)?.focus({ preventScroll: true });
}

function acceptDrops(root, receive) {
  for (const kind of ["dragover", "dragleave", "drop"]) {
    root.addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      root.toggleAttribute("data-over", kind === "dragover");
      if (kind === "drop") receive(event.dataTransfer.files);
    });
  }
}

// Under a kernel, as an anywidget.
export default {
  render({ model, el }) {
    const view = String(Math.random());
    let settle;
    model.on("msg:custom", (message) => message.view === view && settle(message));
    el.innerHTML = model.get("html");
    connect(el.firstElementChild, async (request, bytes = new Uint8Array()) => {
      const answered = new Promise((resolve) => (settle = resolve));
      for (let start = 0; start < bytes.length; start += PIECE) {
        model.send({ view }, undefined, [bytes.slice(start, start + PIECE).buffer]);
      }
      model.send({ view, request });
      const { reply, error } = await answered;
      if (error) throw new Error(error);
      return reply;
    });
  },
};
