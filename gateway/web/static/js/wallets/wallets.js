// Linking a wallet and paying from it, on either chain.

import { account } from "../net/account.js";
import { evmWallets } from "./evm.js";
import { solanaWallets } from "./solana.js";

/**
 * @typedef {object} Wallet
 * @property {string} name As the wallet gives it, so it may be any text.
 * @property {string} icon Likewise.
 * @property {(address: string) => Promise<boolean>} offers Whether the page may use the address now. It does not prompt.
 * @property {() => Promise<string[]>} connect Gives the addresses that its owner lets the page use.
 * @property {(address: string, message: Uint8Array) => Promise<string>} sign Gives the signature as the server takes it.
 * @property {(bill: Bill) => Promise<void>} pay Returns once the payment is made, by this call or an earlier one.
 *
 * @typedef {object} Bill
 * @property {string} requestID
 * @property {Wire.Payment} payment
 * @property {() => void} requireOpen Throws once the deposit can no longer be paid.
 * @property {(step: string) => void} report Says what the payment is waiting for.
 */

const challengePreamble = "Pitboss wallet proof\n";
/** A wallet that is locked or broken may never answer. */
const answerMs = 1500;

/** The wallets that this browser has for a bank. @param {string} bank @returns {Wallet[]} */
export const walletsFor = (bank) => (bank === "evm" ? evmWallets() : solanaWallets());

/**
 * The wallet to pay from, or null if the player must say which one it is.
 * @param {string} bank
 * @param {string} address
 */
export async function findWallet(bank, address) {
  const wallets = walletsFor(bank);
  if (wallets.length === 1) return wallets[0];
  const holder = Promise.any(wallets.map(async (wallet) => ((await wallet.offers(address)) ? wallet : Promise.reject())));
  /** @type {Promise<null>} */
  const silence = new Promise((resolve) => setTimeout(resolve, answerMs, null));
  return Promise.race([holder.catch(() => null), silence]);
}

/** Proves to the server that a wallet is the player's. @param {string} bank @param {Wallet} wallet */
export async function linkWallet(bank, wallet) {
  const [address] = await wallet.connect();
  if (!address) throw new Error("your wallet gave this page no account");
  const { message } = await account.call("POST", `/api/me/wallets/${bank}/challenge`, { address });
  if (!message.startsWith(challengePreamble)) throw new Error("the server asked for a signature on something that is not a wallet proof");
  const signature = await wallet.sign(address, new TextEncoder().encode(message));
  await account.call("PUT", `/api/me/wallets/${bank}`, { signature });
}

/** @param {Wallet} wallet @param {Bill} bill */
export async function payFrom(wallet, bill) {
  const { from } = bill.payment;
  bill.report("Connect your wallet.");
  if (!(await wallet.offers(from))) await wallet.connect();
  if (!(await wallet.offers(from))) throw new Error(`your wallet is on another account. Switch it to ${from}, which is the one that you linked`);
  await wallet.pay(bill);
}
