// Reads and sets the form of settings.
import { offerColours, tickOnly, tickedColumns } from "./analysis-columns.js";

// The fields that have a name, each with its list of values.
export function formValues(form) {
  const data = new FormData(form);
  const names = new Set([...form.querySelectorAll("[name]")].map((field) => field.name));
  const values = Object.fromEntries([...names].map((name) => [name, data.getAll(name)]));
  return { ...values, columns: tickedColumns(form) };
}

export function setFormValues(form, { columns, ...values }) {
  if (columns) tickOnly(form, columns);
  if (values.colour) offerColours(form, values.colour);
  for (const [name, list] of Object.entries(values)) {
    const wanted = new Set(list.map(String));
    for (const field of form.querySelectorAll(`[name="${CSS.escape(name)}"]`)) {
      const before = String([field.checked, field.value]);
      if (field.type === "checkbox") field.checked = wanted.has(field.value);
      else field.value = list[0] ?? "";
      // A choice that is in force should be in sight.
      if (String([field.checked, field.value]) !== before) field.closest("details")?.setAttribute("open", "");
    }
  }
}

// What Python needs. `k` is null until the reader chooses one.
export function settingsOf(form, k) {
  const data = new FormData(form);
  return {
    columns: tickedColumns(form),
    standardise: data.has("standardise"),
    colour: data.get("colour"),
    axes: [Number(data.get("across")), Number(data.get("up"))],
    k,
    logs: data.getAll("logs").filter(Boolean),
    even_totals: data.has("even_totals"),
    estimate: data.has("estimate"),
    varimax: data.has("varimax"),
    ellipses: data.get("ellipses"),
    names: data.get("names"),
    loadings: data.get("loadings"),
    alpha: Number(data.get("alpha")),
  };
}

export function showAxes(form, { rank, axes, rotated }) {
  form.querySelectorAll("[name=across], [name=up]").forEach((select, i) => {
    for (const option of select.options) {
      option.hidden = option.disabled = option.index >= Math.max(rank, 2);
      option.text = `${option.index < rotated ? "RC" : "PC"}${option.index + 1}`;
    }
    select.value = select.dataset.was = axes[i];
  });
}

// Choosing for one axis the component that is on the other swaps the two.
export function keepAxesApart(changed) {
  const other = changed.form.querySelector(changed.name === "up" ? "[name=across]" : "[name=up]");
  if (other.value === changed.value) other.value = other.dataset.was = changed.dataset.was ?? 1 - changed.value;
  changed.dataset.was = changed.value;
}
