// The browser's Solana wallets, which register themselves as the Wallet Standard says.

import { networkName, tokens } from "../lib/format.js";
import { redraw } from "../lib/screen.js";
import { account } from "../net/account.js";
import { Refused } from "../net/rest.js";
import { base58, fromBase64, hex } from "./encoding.js";
import { askWallet } from "./failures.js";

const neededFeatures = ["standard:connect", "solana:signMessage", "solana:signAndSendTransaction"];

/** The standard names a cluster in words, and the server by its genesis hash. @type {Record<string, string>} */
const clusters = {
  "solana:5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp": "solana:mainnet",
  "solana:EtWTRABZaYq6iMfeYKouRu166VU2xqa1": "solana:devnet",
  "solana:4uhcVJyU9pJkvQyS88uRDiswHXSCkY3z": "solana:testnet",
};

/** Other chains' wallets register here too. @type {Set<Standard.Wallet>} */
const registered = new Set();

const registry = Object.freeze({
  /** @param {...Standard.Wallet} wallets */
  register(...wallets) {
    wallets.forEach((wallet) => registered.add(wallet));
    redraw();
    return () => wallets.forEach((wallet) => registered.delete(wallet));
  },
});

addEventListener("wallet-standard:register-wallet", ({ detail: callback }) => callback(registry));
dispatchEvent(new CustomEvent("wallet-standard:app-ready", { detail: registry }));

export const solanaWallets = () => [...registered].filter((wallet) => neededFeatures.every((name) => name in (wallet?.features ?? {}))).map(walletOf);

/** @param {Standard.Wallet} wallet @returns {import("./wallets.js").Wallet} */
function walletOf(wallet) {
  return {
    name: wallet.name,
    icon: wallet.icon,
    offers: async (address) => wallet.accounts.some((other) => other.address === address),
    async connect() {
      const { accounts } = await askWallet(() => wallet.features["standard:connect"].connect());
      return accounts.filter(({ chains }) => chains.some((chain) => chain.startsWith("solana:"))).map(({ address }) => address);
    },
    sign: (address, message) => sign(wallet, address, message),
    pay: (bill) => pay(wallet, bill),
  };
}

/** A wallet takes only its own object for an account. @param {Standard.Wallet} wallet @param {string} address */
function accountAt(wallet, address) {
  const found = wallet.accounts.find((other) => other.address === address);
  if (!found) throw new Error(`your wallet has left the account ${address}`);
  return found;
}

/** @param {Standard.Wallet} wallet @param {string} address @param {Uint8Array} message */
async function sign(wallet, address, message) {
  const input = { account: accountAt(wallet, address), message };
  const [{ signedMessage, signature }] = await askWallet(() => wallet.features["solana:signMessage"].signMessage(input));
  if (hex(signedMessage) !== hex(message)) throw new Error("your wallet changed the text before it signed, as some hardware wallets do, so it cannot be linked");
  return base58(signature);
}

/** @param {Standard.Wallet} wallet @param {import("./wallets.js").Bill} bill */
async function pay(wallet, bill) {
  const { from, network } = bill.payment;
  const chain = clusters[network] ?? "solana:localnet";
  if (!wallet.chains.includes(chain)) throw new Error(`your wallet cannot send on ${networkName(network)}`);
  bill.report("The server is making the transaction.");
  const transaction = await draft(bill);
  if (!transaction) return;

  bill.requireOpen();
  bill.report("Confirm the deposit in your wallet within a minute.");
  // The blockhash is a confirmed one, which a node's default check at "finalized" would not know yet.
  const input = { account: accountAt(wallet, from), chain, transaction, options: { preflightCommitment: "confirmed" } };
  await askWallet(() => wallet.features["solana:signAndSendTransaction"].signAndSendTransaction(input));
}

/** The transaction that pays a deposit, or null if it has been paid. @param {import("./wallets.js").Bill} bill */
async function draft({ requestID, payment }) {
  try {
    const { transaction } = await account.call("POST", "/api/me/deposit-transaction", { request_id: requestID });
    return fromBase64(transaction);
  } catch (error) {
    const code = error instanceof Refused && error.code;
    if (code === "deposit_paid") return null;
    if (code === "insufficient_funds") throw new Error(`your wallet has too few tokens to pay ${tokens(payment.units, payment.decimals)}`);
    throw error;
  }
}
