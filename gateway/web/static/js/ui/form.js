import { h } from "../lib/dom.js";
import { explain } from "../lib/notices.js";
import { redraw } from "../lib/screen.js";

/** @typedef {import("../lib/dom.js").Content} Content */

/** Something that a person sets going, which runs once at a time and keeps its failure for them to read. */
export class Task {
  busy = false;
  error = "";

  /** @param {() => unknown} work */
  async run(work) {
    if (this.busy) return;
    [this.busy, this.error] = [true, ""];
    redraw();
    try {
      await work();
    } catch (error) {
      this.error = explain(error);
    }
    this.busy = false;
    redraw();
  }

  failure() {
    return this.error && h("p.failure", { role: "alert" }, this.error);
  }
}

/**
 * @param {Task} task
 * @param {string} verb The label of its button.
 * @param {(values: Record<string, string>) => unknown} submit
 * @param {...Content} fields
 */
export function form(task, verb, submit, ...fields) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const values = Object.fromEntries([...new FormData(event.target)].map(([name, value]) => [name, String(value).trim()]));
    task.run(() => submit(values));
  };
  return h("form.form", { key: verb, onsubmit }, ...fields, task.failure(), h("button.button.primary", { "aria-busy": task.busy }, verb));
}

/** @param {string} label @param {Record<string, any>} input @param {string} [hint] */
export const field = (label, input, hint) =>
  h("label.field", { key: input.name }, h("span.caption", null, label), h("input", { required: true, autocomplete: "off", ...input }), hint && h("small", null, hint));

/** @param {string} label @param {string} name @param {number} value @param {Record<string, any>} [limits] */
export const numberField = (label, name, value, limits) => field(label, { type: "number", inputmode: "numeric", min: 1, name, value, ...limits });

/** @param {string} label @param {Record<string, any>} select @param {(string | number)[][]} options Each is a value and its text. */
export const choice = (label, select, options) => h("label.field", { key: select.name }, h("span.caption", null, label),
  h("select", select, options.map(([value, text]) => h("option", { value }, text))));

/** @param {...Content} fields */
export const row = (...fields) => h("div.row", null, ...fields);
