// The browser's EVM wallets, which announce themselves as EIP-6963 says.

import { redraw } from "../lib/screen.js";
import { hex } from "./encoding.js";
import { payOnEVM } from "./evm-deposit.js";
import { askWallet } from "./failures.js";

/** @typedef {import("./wallets.js").Wallet} Wallet */

/** By uuid, since a wallet announces itself again whenever any script asks. @type {Map<string, Wallet>} */
const announced = new Map();

addEventListener("eip6963:announceProvider", ({ detail }) => {
  if (!detail?.info || !detail.provider || announced.has(detail.info.uuid)) return;
  announced.set(detail.info.uuid, walletOf(detail.provider, detail.info.name, detail.info.icon));
  redraw();
});
dispatchEvent(new Event("eip6963:requestProvider"));

/** With several wallets, `window.ethereum` is whichever loaded last. So it serves only if none announces itself. */
export function evmWallets() {
  if (announced.size > 0 || !window.ethereum) return [...announced.values()];
  return [walletOf(window.ethereum, "Your browser's wallet", "")];
}

/** @param {EVM.Provider} provider @param {string} name @param {string} icon @returns {Wallet} */
function walletOf(provider, name, icon) {
  /** @type {import("./evm-deposit.js").Ask} */
  const ask = (method, ...params) => askWallet(() => provider.request({ method, params }));
  return {
    name,
    icon,
    async offers(address) {
      /** @type {string[]} */
      const offered = await ask("eth_accounts");
      return offered.some((other) => other.toLowerCase() === address.toLowerCase());
    },
    connect: () => ask("eth_requestAccounts"),
    sign: (address, message) => ask("personal_sign", hex(message), address),
    pay: (bill) => payOnEVM(ask, bill),
  };
}
