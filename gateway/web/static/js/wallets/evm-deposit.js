// Paying a deposit into an EVM vault. The page remembers no transaction, since a wallet can replace
// or cancel one. It reads what is left to do from the chain, so a payment can be begun again at any point.

import { networkName, tokenCount } from "../lib/format.js";
import { explain } from "../lib/notices.js";

/**
 * @typedef {(method: string, ...params: unknown[]) => Promise<any>} Ask A request to the wallet.
 * @typedef {import("./wallets.js").Bill} Bill
 * @typedef {import("./failures.js").WalletError} WalletError
 * @typedef {{ to: string, data: string }} Call
 *
 * @typedef {object} Reading The payer's affairs at one block.
 * @property {bigint} balance
 * @property {bigint} allowance
 * @property {boolean} paid
 * @property {number} mined How many transactions of theirs are in blocks.
 * @property {number} sent How many there are, with those that are not.
 */

const pollMs = 1000;
const unknownChain = 4902;

const selectors = { balanceOf: "0x70a08231", allowance: "0xdd62ed3e", approve: "0x095ea7b3", deposits: "0x47d65d5b" };

/** The errors with which the vault refuses a deposit before it calls the token. */
export const vaultRefusals = [
  { name: "InvitationExpired", selector: "0x52928d03", words: "the invitation to pay has expired. Ask for the chips again once this deposit has ended" },
  { name: "NotInvited", selector: "0x779a6f41", words: "the vault does not accept this invitation. Its operator may have been replaced" },
  { name: "AlreadyPaid", selector: "0xd70a0e30", words: "this deposit has been paid already" },
  { name: "EnforcedPause", selector: "0xd93c0665", words: "the vault is paused, and takes no deposits" },
  { name: "IsStopped", selector: "0xd05c7c78", words: "the vault has been stopped for good, and takes no deposits" },
  { name: "Shortfall", selector: "0x44359c6d", words: "the vault holds fewer tokens than it owes, and takes no deposits" },
];

/** An address or a number as an argument. @param {string | bigint} value */
const word = (value) => BigInt(value).toString(16).padStart(64, "0");

/** @param {Ask} ask @param {Bill} bill */
export async function payOnEVM(ask, bill) {
  const { token, destination, decimals, calls = [] } = bill.payment;
  const units = BigInt(bill.payment.units);
  const approval = (/** @type {bigint} */ amount) => ({ to: token, data: selectors.approve + word(destination) + word(amount) });
  const deposit = calls[calls.length - 1];
  const payer = new Payer(ask, bill);

  await payer.switchChain();
  const { paid, balance, allowance } = await payer.until("Your wallet has a transaction that is not mined yet.", (now) => now.paid || now.sent <= now.mined);
  if (paid) return;
  if (balance < units) throw new Error(`your wallet has ${tokenCount(String(balance), decimals)}, which is too few`);

  // Nobody should pay for an approval that the vault would not use.
  refuseAsVaultDoes(await payer.rehearse(deposit));
  if (allowance < units) {
    // USDT changes an allowance only from or to 0.
    if (allowance > 0n && (await payer.rehearse(approval(units)))) {
      await payer.send("reset of your old approval", approval(0n), (now) => now.allowance === 0n);
    }
    await payer.send("approval", approval(units), (now) => now.allowance >= units);
  }

  const failure = await payer.rehearse(deposit);
  refuseAsVaultDoes(failure);
  if (failure) throw new Error(`the deposit would fail: the token may be paused, or may block your wallet or the vault. ${explain(failure)}`);
  await payer.send("deposit", deposit, (now) => now.paid);
}

/** @param {WalletError | null} failure */
function refuseAsVaultDoes(failure) {
  const refusal = vaultRefusals.find(({ selector }) => failure?.details.includes(selector));
  if (refusal) throw new Error(refusal.words);
}

/** The linked account, as its wallet shows it. */
class Payer {
  #ask;
  #bill;
  #from;
  #chainId;
  /** The block of the last reading, and how many of the payer's transactions it had. */
  #block = "latest";
  #mined = 0;

  /** @param {Ask} ask @param {Bill} bill */
  constructor(ask, bill) {
    this.#ask = ask;
    this.#bill = bill;
    this.#from = bill.payment.from;
    this.#chainId = `0x${bill.payment.chain_id?.toString(16)}`;
  }

  async switchChain() {
    if (await this.#onChain()) return;
    const network = networkName(this.#bill.payment.network);
    this.#bill.report(`Let your wallet switch to ${network}.`);
    await this.#ask("wallet_switchEthereumChain", { chainId: this.#chainId }).catch((error) => {
      throw error.code === unknownChain ? new Error(`your wallet does not know ${network}. Add that network to it first`) : error;
    });
  }

  /** Tries a call without sending it. @param {Call} call @returns {Promise<WalletError | null>} Its failure. */
  rehearse(call) {
    return this.#ask("eth_call", { from: this.#from, ...call }, this.#block).then(() => null, (error) => error);
  }

  /**
   * Sends a call and waits for its effect, whichever transaction has it.
   * @param {string} what
   * @param {Call} call
   * @param {(now: Reading) => boolean} worked
   */
  async send(what, call, worked) {
    const minedBefore = this.#mined;
    this.#bill.requireOpen();
    this.#bill.report(`Confirm the ${what} in your wallet.`);
    await this.#ask("eth_sendTransaction", { from: this.#from, chainId: this.#chainId, ...call });
    const after = await this.until(`The ${what} is sent, and not mined yet.`, (now) => worked(now) || (now.mined > minedBefore && now.sent <= now.mined));
    if (!worked(after)) throw new Error(`the ${what} failed, or was cancelled or changed in your wallet`);
  }

  /** Reads the chain until it shows something. @param {string} meanwhile @param {(now: Reading) => boolean} shown */
  async until(meanwhile, shown) {
    for (;;) {
      try {
        const now = await this.#read();
        if (shown(now)) return now;
        this.#bill.report(meanwhile);
      } catch (error) {
        this.#bill.report(`The chain cannot be read just now. ${explain(error)}`);
      }
      this.#bill.requireOpen();
      await new Promise((resolve) => setTimeout(resolve, pollMs));
    }
  }

  async #onChain() {
    return Number(await this.#ask("eth_chainId")) === Number(this.#chainId);
  }

  /** @returns {Promise<Reading>} */
  async #read() {
    const { token, destination, reference, network } = this.#bill.payment;
    if (!(await this.#onChain())) throw new Error(`switch your wallet back to ${networkName(network)}`);
    // A wallet's calls may reach nodes that are at different blocks, so all of these name one.
    const block = await this.#ask("eth_blockNumber");
    /** @param {string} to @param {string} data */
    const firstWord = async (to, data) => BigInt((await this.#ask("eth_call", { to, data }, block)).slice(0, 66));
    const [balance, allowance, payer, mined, sent] = await Promise.all([
      firstWord(token, selectors.balanceOf + word(this.#from)),
      firstWord(token, selectors.allowance + word(this.#from) + word(destination)),
      firstWord(destination, selectors.deposits + reference.replaceAll("-", "").padEnd(64, "0")),
      this.#ask("eth_getTransactionCount", this.#from, block).then(Number),
      this.#ask("eth_getTransactionCount", this.#from, "pending").then(Number),
    ]);
    this.#block = block;
    this.#mined = mined;
    return { balance, allowance, paid: payer !== 0n, mined, sent };
  }
}
