import { h } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { networkName, period, tokenCount } from "../lib/format.js";
import { copyable } from "../ui/widgets.js";

/**
 * What an EVM vault lets each party do, and the way out of it.
 * @param {Wire.Reserve} reserve
 * @param {Wire.VaultTerms} terms
 * @returns {import("../lib/dom.js").Child[]}
 */
export function vaultTerms(reserve, terms) {
  const parties = [copyable("Its operator", terms.operator), copyable("Its owner", terms.owner)];
  if (terms.version === 1) {
    return [
      h("p", null, h("strong", null, "It has no way out."),
        " Only the operator can pay out what is at a table, and it can pay that to anyone. The server makes no new table here, and asks for no deposit."),
      ...parties,
    ];
  }
  const limit = tokenCount(terms.move_limit ?? "0", reserve.decimals);
  return [
    terms.stopped && h("p.stale", null, "It has been stopped for good. Each player can take their last recorded balance now, with the command below."),
    terms.paused && !terms.stopped && h("p.stale", null, "Its owner has paused it, so the operator can pay nobody. The way out still works."),
    h("ul.terms", null,
      h("li", null, `You can ask on the chain to leave. If the operator has not paid you within ${period(terms.answer_seconds ?? 0)}, anyone can stop the vault, and each player takes their last recorded balance.`),
      terms.record_seconds ? h("li", null, `The operator says that it records balances at least once in ${period(terms.record_seconds)}. The vault does not enforce that.`) : null,
      h("li", null, `The operator's key can move at most ${limit} between wallets at once, and as much again over ${period(terms.move_period_seconds ?? 0)}.`),
      h("li", null, "The owner takes the rake, and can pause the vault and replace the operator. Nobody can change these terms.")),
    ...wayOut(reserve),
    ...parties,
  ];
}

/** @param {Wire.Reserve} reserve */
function wayOut({ address, network }) {
  const command = `pitboss exit --node URL --vault ${address} --key-file FILE`;
  const advice = `URL is any node of ${networkName(network)}, and FILE holds your wallet's private key.`;
  const save = () => saveFile("pitboss-exit.txt", new Blob([`To take your tokens out of the vault of ${location.host}, run:\n\n${command}\n\n${advice}\n`]));
  return [
    h("p", null, h("strong", null, "Save the way out before you need it,"), ` since this page goes when the server does. ${advice}`),
    copyable("The way out", command, command, h("button.button.small", { onclick: save, "aria-label": "Save: The way out" }, "Save")),
  ];
}
