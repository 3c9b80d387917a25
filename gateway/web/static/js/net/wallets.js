import { account } from "./account.js";

const challengePreamble = "Pitboss wallet proof\n";
const receiptPollMs = 1000;
const base58Digits = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

/** @param {Uint8Array} bytes */
const hex = (bytes) => "0x" + Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {Uint8Array} bytes */
function base58(bytes) {
  let text = "";
  for (let n = BigInt(hex(bytes)); n > 0n; n /= 58n) text = base58Digits[Number(n % 58n)] + text;
  return "1".repeat(bytes.findIndex((byte) => byte !== 0)) + text;
}

/** @param {string} method @param {...unknown} params */
function ethereum(method, ...params) {
  if (!window.ethereum) throw new Error("this browser has no EVM wallet");
  return window.ethereum.request({ method, params });
}

/** @param {string} bank @returns {Promise<{ address: string, sign: (message: Uint8Array) => Promise<string> }>} */
async function openWallet(bank) {
  if (bank === "evm") {
    const [address] = await ethereum("eth_requestAccounts");
    return { address, sign: (message) => ethereum("personal_sign", hex(message), address) };
  }
  const solana = window.solana;
  if (!solana) throw new Error("this browser has no Solana wallet");
  const { publicKey } = await solana.connect();
  return { address: publicKey.toString(), sign: async (message) => base58((await solana.signMessage(message, "utf8")).signature) };
}

/** Proves to the server that the browser's wallet is the player's. @param {string} bank */
export async function linkWallet(bank) {
  const { address, sign } = await openWallet(bank);
  const { message } = await account.call("POST", `/api/me/wallets/${bank}/challenge`, { address });
  if (!message.startsWith(challengePreamble)) throw new Error("the server asked for a signature on something that is not a wallet proof");
  await account.call("PUT", `/api/me/wallets/${bank}`, { signature: await sign(new TextEncoder().encode(message)) });
}

/**
 * Sends those calls of an EVM payment that have not been sent, each once the one before is mined.
 * @param {Wire.Payment} payment
 * @param {string[]} sent The hashes so far, which it keeps up to date.
 * @param {() => void} changed
 * @param {() => boolean} wanted Whether the deposit is still open.
 */
export async function payOnEVM({ from, chain_id = 0, calls = [] }, sent, changed, wanted) {
  /** @type {string[]} */
  const addresses = await ethereum("eth_requestAccounts");
  if (!addresses.some((address) => address.toLowerCase() === from.toLowerCase())) throw new Error(`switch your wallet to ${from}, which is the one that you linked`);
  const chainId = `0x${chain_id.toString(16)}`;
  if (Number(await ethereum("eth_chainId")) !== chain_id) await ethereum("wallet_switchEthereumChain", { chainId });
  for (const [i, { to, data }] of calls.entries()) {
    if (!wanted()) return;
    sent[i] ??= await ethereum("eth_sendTransaction", { from, to, data, chainId });
    changed();
    let receipt;
    while (wanted() && !(receipt = await ethereum("eth_getTransactionReceipt", sent[i]))) {
      await new Promise((resolve) => setTimeout(resolve, receiptPollMs));
    }
    if (receipt && Number(receipt.status) === 0) {
      sent.length = i;
      changed();
      throw new Error("the transaction failed on the chain, and moved no tokens");
    }
  }
}
