// Stand-ins for wallet extensions. They reach the page as the standards say, and have the test answer for them.
window.standIns = {
  async ask(binding, method, params = []) {
    const { result, error } = await window[binding]({ method, params });
    if (error) throw error;
    return result;
  },

  /** EIP-1193. Like real wallets, each one overwrites window.ethereum. */
  inject(binding) {
    window.ethereum = { request: ({ method, params }) => standIns.ask(binding, method, params) };
  },

  /** EIP-6963. */
  announce(binding, name, icon) {
    standIns.inject(binding);
    const detail = Object.freeze({ info: { uuid: binding, name, icon, rdns: "test.wallet" }, provider: window.ethereum });
    const announce = () => dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail }));
    addEventListener("eip6963:requestProvider", announce);
    announce();
  },

  /** The Wallet Standard. */
  register(wallet) {
    const callback = ({ register }) => register(wallet);
    dispatchEvent(new CustomEvent("wallet-standard:register-wallet", { detail: callback }));
    addEventListener("wallet-standard:app-ready", ({ detail }) => callback(detail));
  },

  /** Like Phantom, it shows no account on a new page until it is connected again. */
  registerSolana(binding, name, icon) {
    const chains = ["solana:mainnet", "solana:localnet"];
    const sign = async (method, account, bytes, ...rest) => {
      if (!wallet.accounts.includes(account)) throw new Error("invalid account");
      return Uint8Array.fromHex(await standIns.ask(binding, method, [bytes.toHex(), ...rest]));
    };
    const connect = async () => {
      wallet.accounts = [{ address: await standIns.ask(binding, "connect"), chains }];
      return { accounts: wallet.accounts };
    };
    const signMessage = async ({ account, message }) => [{ signedMessage: message, signature: await sign("signMessage", account, message) }];
    const signAndSendTransaction = async ({ account, transaction, chain, options }) =>
      [{ signature: await sign("signAndSendTransaction", account, transaction, chain, options?.preflightCommitment) }];
    const wallet = {
      version: "1.0.0", name, icon, chains, accounts: [],
      features: {
        "standard:connect": { version: "1.0.0", connect },
        "solana:signMessage": { version: "1.0.0", signMessage },
        "solana:signAndSendTransaction": { version: "1.0.0", supportedTransactionVersions: ["legacy", 0], signAndSendTransaction },
      },
    };
    standIns.register(wallet);
  },
};
