const longestQuote = 200;

/** The codes are those of EIP-1193, which Solana's wallets borrow, and MetaMask's. @type {Record<string, string>} */
const meanings = {
  4001: "you declined in your wallet",
  4100: "your wallet has not connected that account to this page",
  4900: "your wallet is not connected to its network",
  "-32002": "your wallet is already asking you something: open it and answer",
};

/** A wallet's failure, in words for its owner. */
export class WalletError extends Error {
  /** @param {any} thrown Wallets throw plain objects and texts as well as errors. */
  constructor(thrown) {
    const text = String(thrown?.message ?? thrown);
    // The Wallet Standard has no code for declining, and MetaMask on a phone wraps its codes.
    const declined = /user (rejected|denied|declined|cancell?ed)/i.test(text);
    const code = declined ? 4001 : Number(thrown?.data?.originalError?.code ?? thrown?.code);
    super(meanings[code] ?? `your wallet says: ${text.slice(0, longestQuote)}`);
    this.code = code;
    /** Wallets and nodes each put a contract's refusal somewhere else in these. */
    this.details = JSON.stringify([text, thrown?.data]);
  }
}

/**
 * @template T
 * @param {() => Promise<T>} question A call to a wallet.
 */
export async function askWallet(question) {
  try {
    return await question();
  } catch (thrown) {
    throw new WalletError(thrown);
  }
}
