import { h } from "../lib/dom.js";
import { bankName } from "../lib/format.js";
import { linkWallet, walletsFor } from "../wallets/wallets.js";
import { closeDialog, openDialog } from "./dialog.js";
import { Task } from "./form.js";

/** @typedef {import("../wallets/wallets.js").Wallet} Wallet */

const longestName = 60;

/** Says who holds a bank's tokens, and leads to the page that shows them. @param {string} bank */
export const custodyNote = (bank) => h("p.quiet", null,
  bank === "evm" ? "A vault contract holds the tokens. " : "The operator holds the tokens, and could take them. ",
  h("a", { href: "#/solvency" }, bank === "evm" ? "See its terms and funds" : "See whether they are there"));

/**
 * A button for each wallet that the browser has for a bank.
 * @param {string} bank
 * @param {(wallet: Wallet) => void} choose
 */
export function walletChoice(bank, choose, busy = false) {
  const wallets = walletsFor(bank);
  if (wallets.length === 0) {
    return h("p.failure", null, `This browser has no ${bankName(bank)} wallet. Install one and reload, or open this page in your wallet's own browser.`);
  }
  return h("div.wallets", null, wallets.map((wallet) =>
    h("button.button", { onclick: () => choose(wallet), "aria-busy": busy },
      // Any other icon would be a request to a host of the wallet's choosing.
      String(wallet.icon).trim().startsWith("data:image/") && h("img", { src: wallet.icon, alt: "" }),
      h("bdi", null, String(wallet.name || "A wallet with no name").slice(0, longestName)))));
}

/** Has the player choose a wallet and prove it. @param {string} bank @param {() => void} linked */
export function askToLink(bank, linked) {
  const task = new Task();
  /** @param {Wallet} wallet */
  const link = (wallet) => task.run(async () => {
    await linkWallet(bank, wallet);
    closeDialog();
    linked();
  });
  openDialog("Link a wallet", () => [
    h("p", null, "You pay from your wallet, and are paid back to it. Linking asks for a signature, and moves nothing."),
    walletChoice(bank, link, task.busy),
    task.failure(),
    custodyNote(bank),
  ]);
}
