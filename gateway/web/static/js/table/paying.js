import { h } from "../lib/dom.js";
import { chips, timeLeft, tokens } from "../lib/format.js";
import { redraw } from "../lib/screen.js";
import { session } from "../net/session.js";
import { payOnEVM } from "../net/wallets.js";
import { Task, form, numberField } from "../ui/form.js";
import { copyable } from "../ui/widgets.js";

const usualBigBlinds = 100;
const asking = new Task();
/** @type {WeakMap<object, Task>} */
const payments = new WeakMap();

/**
 * Asks how many chips to bring to a hosted table.
 * @param {string} verb
 * @param {Wire.Rules} rules
 * @param {number} stack What the seat has already.
 * @param {() => void} [then]
 */
export function depositForm(verb, rules, stack, then) {
  const [min, max] = [stack ? 1 : rules.min_buy_in, rules.max_buy_in - stack];
  const usual = Math.max(usualBigBlinds * rules.big_blind, rules.min_buy_in) - stack;
  const deposit = (/** @type {Record<string, string>} */ { amount }) => {
    session.deposit(Number(amount));
    then?.();
  };
  return form(asking, verb, deposit, numberField(`Chips, ${chips(min)} to ${chips(max)}`, "amount", usual < min ? max : Math.min(usual, max), { min, max }));
}

/** Says how to pay a deposit at a table that holds tokens. @param {import("../net/deposit.js").OpenDeposit} deposit @param {Wire.Payment} payment */
export function paymentSteps(deposit, payment) {
  const amount = tokens(payment.units, payment.decimals);
  const heading = h("p.prompt", null, h("strong", null, `Pay ${amount} tokens for ${chips(deposit.request.amount)} chips`), " ",
    h("span.timer", null, timeLeft(deposit.deadline ?? 0)));
  if (payment.calls) return walletRequest(deposit, payment, heading);
  return h("div.payment", { mounted: (/** @type {Element} */ steps) => steps.scrollIntoView({ block: "nearest" }) }, heading,
    h("p.quiet", null, "Send it once, in one transaction with the memo. Your chips arrive when it is final."),
    copyable("The amount", amount), copyable("The mint", payment.token), copyable("Your wallet", payment.from),
    copyable("The token account to pay", payment.destination), copyable("The memo", payment.reference));
}

/** @param {import("../net/deposit.js").OpenDeposit} deposit @param {Wire.Payment} payment @param {import("../lib/dom.js").View} heading */
function walletRequest(deposit, payment, heading) {
  const task = payments.get(deposit) ?? new Task();
  payments.set(deposit, task);
  const changed = () => {
    session.deposits.save();
    redraw();
  };
  const pay = () => task.run(() => payOnEVM(payment, deposit.transactions, changed, () => session.deposits.open === deposit));
  // After a reload, the button is also how a failure on the chain is found.
  const sent = deposit.transactions.length === payment.calls?.length;
  const advice = sent ? "It is sent. Your chips arrive when the chain has confirmed it." : "Your wallet asks twice: to approve the amount, and to deposit it.";
  return h("div.request", null,
    h("div", null, heading, task.failure() || h("p.quiet", null, advice)),
    h("button.button", { class: { primary: !sent }, onclick: pay, "aria-busy": task.busy }, sent ? "Check on it" : task.busy ? "See your wallet…" : "Pay with your wallet"));
}
