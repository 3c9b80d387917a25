// What wallet extensions give a page, with the parts that the client uses.

declare namespace EVM {
  /** EIP-1193. */
  interface Provider { request(call: { method: string; params?: unknown[] }): Promise<any> }
  /** EIP-6963. */
  interface Announcement { info: { uuid: string; name: string; icon: string }; provider: Provider }
}

/** The Wallet Standard, and its features for Solana. */
declare namespace Standard {
  interface Account { address: string; chains: string[] }
  interface Registry { register(...wallets: Wallet[]): () => void }
  interface Transaction { account: Account; chain: string; transaction: Uint8Array; options: { preflightCommitment: string } }

  interface Wallet {
    name: string; icon: string; chains: string[]; accounts: Account[];
    features: {
      "standard:connect": { connect(): Promise<{ accounts: Account[] }> };
      "solana:signMessage": {
        signMessage(input: { account: Account; message: Uint8Array }): Promise<{ signedMessage: Uint8Array; signature: Uint8Array }[]>;
      };
      "solana:signAndSendTransaction": { signAndSendTransaction(input: Transaction): Promise<{ signature: Uint8Array }[]> };
    };
  }
}

interface Window { ethereum?: EVM.Provider }

interface WindowEventMap {
  "eip6963:announceProvider": CustomEvent<EVM.Announcement>;
  "wallet-standard:register-wallet": CustomEvent<(registry: Standard.Registry) => void>;
}
