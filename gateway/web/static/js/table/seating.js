import { h } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { account } from "../net/account.js";
import { session } from "../net/session.js";
import { linkWallet } from "../net/wallets.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { Task, form } from "../ui/form.js";
import { asPlayer } from "../ui/sign-in.js";

export function quickPlay() {
  asPlayer(() => session.request({ type: "join_lobby" }));
}

/** Reserves a seat at a hosted table. @param {string} tableID @param {Wire.Rules} rules @param {number} [seat] */
export function sitAt(tableID, rules, seat) {
  const reserve = () => session.request({ type: "reserve_seat", table_id: tableID, seat });
  asPlayer(() => (rules.bank === "house" ? reserve() : withWallet(rules.bank, reserve).catch(complain)));
}

/** @param {string} bank @param {() => void} then */
async function withWallet(bank, then) {
  /** @type {{ wallets: Wire.Wallet[] }} */
  const { wallets } = await account.call("GET", "/api/me/wallets");
  if (wallets.some((wallet) => wallet.bank === bank)) return then();
  const task = new Task();
  const link = async () => {
    await linkWallet(bank);
    closeDialog();
    then();
  };
  openDialog("Link a wallet", () => form(task, "Link your wallet", link,
    h("p", null, "This table holds tokens. You pay from your wallet, and are paid back to it. Linking asks for a signature, and moves nothing.")));
}
