import { h } from "../lib/dom.js";

/** Links into the Temporal UI. With no address for it they are plain text. @param {Admin.TemporalUI} ui */
export function temporalLinks({ ui_url, namespace }) {
  const base = `${ui_url.replace(/\/$/, "")}/namespaces/${encodeURIComponent(namespace)}`;

  /** @param {string} label @param {string} path @param {string} name What to look for by hand. */
  const link = (label, path, name) => (ui_url ? h("a", { href: base + path, target: "_blank", rel: "noreferrer", title: name }, label) : h("code", null, name));

  /** @param {string} label @param {string} query */
  const search = (label, query) => link(label, `/workflows?query=${encodeURIComponent(query)}`, query);

  return {
    /** @param {string} label @param {string} id */
    workflow: (label, id) => link(label, `/workflows/${encodeURIComponent(id)}`, id),
    /** @param {string} label @param {string} id */
    schedule: (label, id) => link(label, `/schedules/${id}`, id),
    /** @param {string} id */
    tournament: (id) => link("Tournament", `/workflows/tournament-${id}`, `tournament-${id}`),
    /** @param {string} id */
    ofTable: (id) => search("Workflows", `PitbossTableId="${id}"`),
  };
}
