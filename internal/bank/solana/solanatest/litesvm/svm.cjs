// Runs Solana's runtime for the Go shim: one JSON request on each line in, one answer on each line
// out. Bytes are base64. The process ends with its input.
"use strict";
const { createInterface } = require("node:readline");
// Only the internal module takes raw transactions, which is why the version is pinned.
const { Account, FailedTransactionMetadata, LiteSvm } = require("litesvm/dist/internal.js");

const bytes = (text) => Buffer.from(text ?? "", "base64");
const base64 = (data) => Buffer.from(data).toString("base64");

function boot() {
  const fresh = new LiteSvm();
  // The shim does both: litesvm knows one blockhash, and forgets all but the last few transactions.
  fresh.setBlockhashCheck(false);
  fresh.setTransactionHistory(0n);
  return fresh;
}

let svm = boot();

// failure is a transaction's error in the shape that a node gives it, or null.
function failure(result) {
  if (!(result instanceof FailedTransactionMetadata)) return null;
  const error = result.err();
  if (typeof error.err !== "function") return /err: (\w+)/.exec(result.toString())[1];
  const cause = error.err();
  return { InstructionError: [error.index, cause.code === undefined ? `Builtin${cause}` : { Custom: cause.code }] };
}

function account(address) {
  const found = svm.getAccount(bytes(address));
  if (!found || found.lamports() === 0n) return null;
  return { lamports: Number(found.lamports()), owner: base64(found.owner()), data: base64(found.data()) };
}

const calls = {
  simulate: ({ transaction }) => ({ err: failure(svm.simulateVersionedTransaction(bytes(transaction))) }),
  execute: ({ transaction, addresses }) => ({
    err: failure(svm.sendVersionedTransaction(bytes(transaction))),
    accounts: addresses.map(account),
  }),
  set({ address, account: { lamports, data, owner } }) {
    svm.setAccount(bytes(address), new Account(BigInt(lamports), bytes(data), bytes(owner), false, 0n));
    return {};
  },
  rent: ({ size }) => ({ lamports: Number(svm.minimumBalanceForRentExemption(BigInt(size))) }),
  copyProgram({ from, to }) {
    svm.addProgram(bytes(to), svm.getAccount(bytes(from)).data());
    return {};
  },
  reset() {
    svm = boot();
    return {};
  },
};

createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  process.stdout.write(JSON.stringify(calls[request.call](request)) + "\n");
});
