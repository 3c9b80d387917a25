// What wallet extensions add to a page.
interface Window {
  /** An EIP-1193 provider. */
  ethereum?: { request(call: { method: string; params?: unknown[] }): Promise<any> };
  solana?: {
    connect(): Promise<{ publicKey: { toString(): string } }>;
    signMessage(message: Uint8Array, encoding: "utf8"): Promise<{ signature: Uint8Array }>;
  };
}
