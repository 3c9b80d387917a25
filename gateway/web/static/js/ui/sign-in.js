import { h } from "../lib/dom.js";
import { notify } from "../lib/notices.js";
import { account } from "../net/account.js";
import { closeDialog, openDialog } from "./dialog.js";
import { Task, field, form } from "./form.js";

/** Does something that needs a player, after asking who that is if nobody is signed in. @param {() => void} then */
export function asPlayer(then) {
  if (account.key) then();
  else askName(then);
}

/** @param {() => void} then */
function askName(then) {
  const task = new Task();
  const register = async (/** @type {Record<string, string>} */ { name }) => {
    await account.register(name);
    closeDialog();
    notify(`Welcome, ${name}. Your profile has your key, which signs you in elsewhere.`);
    then();
  };
  openDialog("What shall we call you?", () => [
    form(task, "Continue", register, field("Name", { name: "name", pattern: "\\w{3,32}", maxlength: 32, spellcheck: "false", autocapitalize: "none" },
      "3 to 32 letters, digits and underscores. You start with 5,000 chips of play money.")),
    h("p.aside", null, "Played here before? ", h("button.link", { onclick: () => askKey(then) }, "Sign in with your key")),
  ]);
}

/** @param {() => void} then */
export function askKey(then) {
  const task = new Task();
  const signIn = async (/** @type {Record<string, string>} */ { key }) => {
    await account.signIn(key);
    closeDialog();
    then();
  };
  openDialog("Sign in", () => [
    form(task, "Sign in", signIn, field("Your key", { name: "key", type: "password", autocomplete: "current-password" }, "It begins with pbk_, and is in your profile wherever you are signed in.")),
    h("p.aside", null, "New here? ", h("button.link", { onclick: () => askName(then) }, "Pick a name")),
  ]);
}
