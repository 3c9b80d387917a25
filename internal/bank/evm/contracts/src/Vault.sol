// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {SignedMath} from "@openzeppelin/contracts/utils/math/SignedMath.sol";
import {Multicall} from "@openzeppelin/contracts/utils/Multicall.sol";
import {Pausable} from "@openzeppelin/contracts/utils/Pausable.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import {Books} from "./Books.sol";
import {MoveLimit} from "./MoveLimit.sol";

/// @title Holds one token for poker tables. Unaudited.
/// @notice Every token here has an owner, and can be paid to nobody else. Only `record` gives one
/// wallet's money to another, and no faster than the move limit. A player whom the operator does not
/// answer can stop the vault, and everyone then takes their own. Nobody can change these terms.
contract Vault is Books, MoveLimit, Ownable2Step, Pausable, EIP712, Multicall, ReentrancyGuard {
    using SafeCast for uint256;
    using SafeERC20 for IERC20;

    uint256 public constant VERSION = 2;
    /// How long after its invitation has expired a payment stays the operator's to accept. Were a payer
    /// free to take it back at once, they could make the operator pay gas for acceptances that fail.
    uint256 public constant ACCEPT_TIME = 1 hours;
    uint256 public constant SHORTEST_ANSWER_TIME = 1 days;
    uint256 public constant LONGEST_ANSWER_TIME = 30 days;

    bytes32 private constant INVITATION =
        keccak256("Invitation(bytes16 intentId,bytes16 tableId,address payer,uint256 amount,uint256 expiresAt)");

    IERC20 public immutable asset;
    /// How long the operator has to answer a request to leave. A pause does not lengthen it.
    uint256 public immutable answerTime;

    address public operator;
    /// Once true it stays so.
    bool public stopped;
    /// The table and the total that prepareEscape has named in this transaction.
    bytes32 private transient _preparedEscape;

    event Done(bytes32 indexed operationId);
    event Deposited(bytes16 indexed intentId, bytes16 indexed tableId, address indexed payer, uint256 amount);
    event TakenBack(bytes16 indexed intentId);
    event Recorded(bytes16 indexed tableId, uint64 sequence, uint256 moved);
    event Ended(bytes16 indexed tableId, Status status);
    event ExitRequested(bytes16 indexed tableId, address indexed wallet, uint256 answerBy);
    event Stopped(bytes16 indexed tableId, address indexed wallet);
    event OperatorChanged(address indexed operator);

    error BadAnswerTime();
    error NotOperator();
    error AlreadyDone();
    error NotInvited();
    error InvitationExpired();
    error AlreadyPaid();
    error NotPaid();
    error NotPayer();
    error TooEarly();
    error Shortfall();
    error InexactTransfer();
    error TransferRefused();
    error BadSequence();
    error LengthsDiffer();
    error WrongToken();
    error WrongSplit();
    error NoSurplus();
    error NotEmpty();
    error NothingToLeaveWith();
    error AlreadyRequested();
    error NotRequested();
    error IsStopped();
    error NotStopped();
    error ZeroAddress();

    /// A retry under another nonce must not move the money again.
    modifier once(bytes32 operationId, bytes16 tableId, uint256 amount) {
        _requireRunningOperator();
        _markDone(operationId, tableId, amount);
        _;
    }

    /// @param owner_ receives the rake, and can pause and replace the operator.
    constructor(IERC20 asset_, address owner_, address operator_, uint96 moveLimit_, uint32 movePeriod_, uint32 answerTime_)
        MoveLimit(moveLimit_, movePeriod_)
        Ownable(owner_)
        EIP712("Pitboss Vault", "2")
    {
        require(answerTime_ >= SHORTEST_ANSWER_TIME && answerTime_ <= LONGEST_ANSWER_TIME, BadAnswerTime());
        // The operator must be able to record a whole limit's losses, with time to spare, before it answers.
        require(2 * uint256(movePeriod_) <= answerTime_, BadLimit());
        asset = asset_;
        answerTime = answerTime_;
        _setOperator(operator_);
    }

    // For players. A pause stops none of these but `deposit`.

    /// @notice Pays an intent. The operator's invitation names the payer, the amount and a deadline, so
    /// any other payment is refused before it leaves its wallet.
    function deposit(bytes16 intentId, bytes16 tableId, uint96 amount, uint40 expiresAt, bytes calldata invitation)
        external
        whenNotPaused
        nonReentrant
    {
        require(!stopped, IsStopped());
        bytes32 terms = keccak256(abi.encode(INVITATION, intentId, tableId, msg.sender, amount, expiresAt));
        require(ECDSA.recover(_hashTypedDataV4(terms), invitation) == operator, NotInvited());
        require(block.timestamp <= expiresAt, InvitationExpired());
        require(deposits[intentId].state == DepositState.Unpaid, AlreadyPaid());
        // In a vault that has lost tokens, a new payment would go to whoever was paid first.
        uint256 before = asset.balanceOf(address(this));
        require(before >= owed(), Shortfall());

        // A stolen key could invite with a distant deadline, to keep a payment from being taken back.
        uint40 kept = Math.min(expiresAt, block.timestamp + ACCEPT_TIME).toUint40();
        deposits[intentId] = Deposit(msg.sender, kept, DepositState.Waiting, tableId, amount);
        totals.waiting += amount;
        _intents.push(intentId);
        _intentsOf[msg.sender].push(intentId);
        emit Deposited(intentId, tableId, msg.sender, amount);

        asset.safeTransferFrom(msg.sender, address(this), amount);
        require(asset.balanceOf(address(this)) == before + amount, InexactTransfer());
    }

    /// @notice Sends back the caller's payment, which the operator has not accepted in time.
    function takeBack(bytes16 intentId) external {
        Deposit storage payment = deposits[intentId];
        require(payment.payer == msg.sender, NotPayer());
        require(stopped || block.timestamp > payment.expiresAt + ACCEPT_TIME, TooEarly());
        _conclude(payment, DepositState.TakenBack);
        emit TakenBack(intentId);
        _pay(msg.sender, payment.amount);
    }

    /// @notice Takes all that the caller can claim, with no help from the operator. In a vault that has
    /// lost tokens it takes what is there, and the rest stays a claim.
    function claim() external {
        uint256 amount = Math.min(claimable[msg.sender], asset.balanceOf(address(this)));
        _takeFromClaim(msg.sender, amount);
        claimedAhead[msg.sender] += amount;
        _pay(msg.sender, amount);
    }

    /// @notice Asks to leave a table. The operator answers by bringing the caller's balance up to date
    /// and paying all of it. The request itself takes nothing out, so it cannot undo a loss.
    function requestExit(bytes16 tableId) external {
        Account storage account = accounts[tableId][msg.sender];
        require(!stopped, IsStopped());
        require(account.balance > 0, NothingToLeaveWith());
        require(account.answerBy == 0, AlreadyRequested());
        account.answerBy = (block.timestamp + answerTime).toUint40();
        _exitRequests.push(ExitRequest(tableId, msg.sender));
        emit ExitRequested(tableId, msg.sender, account.answerBy);
    }

    // For anyone

    /// @notice Stops the vault for good, because that wallet's request to leave was not answered in time.
    function stop(bytes16 tableId, address wallet) external {
        uint256 answerBy = accounts[tableId][wallet].answerBy;
        require(!stopped, IsStopped());
        require(answerBy != 0, NotRequested());
        require(block.timestamp > answerBy, TooEarly());
        stopped = true;
        emit Stopped(tableId, wallet);
    }

    /// @notice Makes a wallet's last recorded balance its claim, once the vault has stopped.
    function release(bytes16 tableId, address wallet) external {
        _endHoldOfStopped(tableId);
        _setAside(tableId, wallet, accounts[tableId][wallet].balance);
    }

    /// @notice Makes a table's recorded rake the owner's claim, once the vault has stopped.
    function releaseRake(bytes16 tableId) external {
        _endHoldOfStopped(tableId);
        _collectRake(tableId, tables[tableId].rake);
    }

    // For the operator

    function acceptDeposit(bytes32 operationId, bytes16 intentId)
        external
        once(operationId, deposits[intentId].tableId, deposits[intentId].amount)
    {
        Deposit storage payment = deposits[intentId];
        _conclude(payment, DepositState.Accepted);
        _addToBalance(payment.tableId, payment.payer, payment.amount);
    }

    /// @notice Makes a payment that came too late a claim of its payer.
    function returnDeposit(bytes32 operationId, bytes16 intentId)
        external
        once(operationId, deposits[intentId].tableId, deposits[intentId].amount)
    {
        Deposit storage payment = deposits[intentId];
        _conclude(payment, DepositState.Returned);
        _credit(payment.payer, payment.amount);
    }

    /// @notice Makes a claim of tokens that were sent with a plain transfer. The vault cannot see who sent
    /// them, so the operator's word for it counts against the move limit.
    function returnSurplus(bytes32 operationId, address sender, uint256 amount)
        external
        nonReentrant
        once(operationId, 0, amount)
    {
        require(asset.balanceOf(address(this)) >= owed() + amount, NoSurplus());
        _countMove(amount);
        _credit(sender, amount);
    }

    /// @notice Records what wallets have won and lost at a table. What they lose and none of them wins
    /// is rake. All that is lost counts against the move limit.
    /// @param sequence orders a table's records. One that a later one has overtaken does nothing, so
    /// that a cash-out in the same multicall goes on.
    /// @param results are totals since the table began, so deposits and cash-outs that are on their way
    /// do not change them.
    function record(bytes16 tableId, uint64 sequence, address[] calldata wallets, int104[] calldata results) external {
        _requireRunningOperator();
        require(wallets.length == results.length, LengthsDiffer());
        Table storage table = tables[tableId];
        if (sequence <= table.sequence) return;
        // A stolen key must not be able to use up the numbers, which would end the table's records.
        require(sequence - table.sequence <= type(uint32).max, BadSequence());
        table.sequence = sequence;
        table.recordedAt = block.timestamp.toUint40();

        uint256 moved;
        int256 rakeChange;
        for (uint256 i; i < wallets.length; i++) {
            int256 change = _setResult(tableId, wallets[i], results[i]);
            moved += _loss(change);
            rakeChange -= change;
        }
        _changeRake(table, rakeChange);
        moved += _loss(rakeChange);
        _countMove(moved);
        emit Recorded(tableId, sequence, moved);
    }

    /// @notice Cashes a player out of their recorded balance.
    function settle(bytes32 operationId, bytes16 tableId, address player, uint256 amount)
        external
        once(operationId, tableId, amount)
    {
        _takeFromBalance(tableId, player, amount);
        _pay(player, amount);
    }

    /// @notice Makes a claim of a player's balance. It does not call the token, so no payee can block it.
    function setAside(bytes32 operationId, bytes16 tableId, address player, uint256 amount)
        external
        once(operationId, tableId, amount)
    {
        _setAside(tableId, player, amount);
    }

    /// @notice Sends a claim to its owner, less whatever of it they have taken themselves. It is all that
    /// the operator can do in a vault that has stopped.
    function payClaim(bytes32 operationId, address player, uint256 amount) external {
        _requireOperator();
        _markDone(operationId, 0, amount);
        uint256 ahead = Math.min(amount, claimedAhead[player]);
        claimedAhead[player] -= ahead;
        _takeFromClaim(player, amount - ahead);
        _pay(player, amount - ahead);
    }

    /// @notice Goes before tableEscape in one multicall, and gives it an operation id and its total.
    function prepareEscape(bytes32 operationId, bytes16 tableId, uint256 amount)
        external
        once(operationId, tableId, amount)
    {
        _preparedEscape = keccak256(abi.encode(tableId, amount));
    }

    /// @notice Makes claims of the players' balances at a table, as far as prepareEscape has said.
    function tableEscape(bytes16 tableId, address[] calldata players, uint256[] calldata amounts, address token)
        external
    {
        _requireRunningOperator();
        require(token == address(asset), WrongToken());
        uint256 split = _setAsideEach(tableId, players, amounts);
        require(_preparedEscape == keccak256(abi.encode(tableId, split)), WrongSplit());
        _preparedEscape = 0;
        _end(tableId, Status.Escaped);
    }

    /// @notice Keeps money that does not add up from being paid until releaseHold. The balances stay as
    /// they are recorded, and their owners can still ask to leave.
    function hold(bytes32 operationId, bytes16 tableId, uint256 amount) external once(operationId, tableId, amount) {
        _setHeld(tables[tableId], tables[tableId].held + amount);
        _end(tableId, Status.Escaped);
    }

    /// @notice Makes claims of held money. Each share comes out of its player's balance, and the rest out
    /// of the rake, so a split that differs from the balances needs a `record` first.
    function releaseHold(
        bytes32 operationId,
        bytes16 tableId,
        uint256 amount,
        address[] calldata players,
        uint256[] calldata amounts
    ) external once(operationId, tableId, amount) {
        Table storage table = tables[tableId];
        require(amount <= table.held, WrongSplit());
        _setHeld(table, table.held - amount);
        uint256 split = _setAsideEach(tableId, players, amounts);
        require(split <= amount, WrongSplit());
        _collectRake(tableId, amount - split);
    }

    /// @notice Makes a table's recorded rake a claim of the owner.
    function collectRake(bytes32 operationId, bytes16 tableId, uint256 amount)
        external
        once(operationId, tableId, amount)
    {
        _collectRake(tableId, amount);
    }

    /// @notice Closes a table at which no player has a balance.
    function closeTable(bytes32 operationId, bytes16 tableId) external once(operationId, tableId, 0) {
        Table storage table = tables[tableId];
        require(table.pool == table.rake, NotEmpty());
        if (table.status == Status.Active) _end(tableId, Status.Closed);
    }

    // For the owner

    /// @notice Stops the operator and new deposits.
    function pause() external onlyOwner {
        _pause();
    }

    function unpause() external onlyOwner {
        _unpause();
    }

    /// @notice The invitations of the former operator can no longer be paid.
    function setOperator(address operator_) external onlyOwner {
        _setOperator(operator_);
    }

    /// @dev The rake needs somebody to go to.
    function renounceOwnership() public pure override {
        revert ZeroAddress();
    }

    function _requireOperator() private view {
        require(msg.sender == operator, NotOperator());
        _requireNotPaused();
    }

    function _requireRunningOperator() private view {
        _requireOperator();
        require(!stopped, IsStopped());
    }

    function _markDone(bytes32 operationId, bytes16 tableId, uint256 amount) private {
        require(!operations[operationId].done, AlreadyDone());
        operations[operationId] = Operation(tableId, amount.toUint120(), true);
        _operationIds.push(operationId);
        emit Done(operationId);
    }

    function _conclude(Deposit storage payment, DepositState state) private {
        require(payment.state == DepositState.Waiting, NotPaid());
        payment.state = state;
        totals.waiting -= payment.amount;
    }

    function _setAside(bytes16 tableId, address wallet, uint256 amount) private {
        _takeFromBalance(tableId, wallet, amount);
        _credit(wallet, amount);
    }

    function _setAsideEach(bytes16 tableId, address[] calldata players, uint256[] calldata amounts)
        private
        returns (uint256 sum)
    {
        require(players.length == amounts.length, LengthsDiffer());
        for (uint256 i; i < players.length; i++) {
            _setAside(tableId, players[i], amounts[i]);
            sum += amounts[i];
        }
    }

    function _collectRake(bytes16 tableId, uint256 amount) private {
        _takeFromRake(tableId, amount);
        _credit(owner(), amount);
    }

    /// @dev No operator can split a hold in a stopped vault, so the recorded balances stand.
    function _endHoldOfStopped(bytes16 tableId) private {
        require(stopped, NotStopped());
        _setHeld(tables[tableId], 0);
    }

    /// @dev Gives every token's refusal one name, by which the bank knows that it was the token's.
    function _pay(address payee, uint256 amount) private nonReentrant {
        require(amount == 0 || asset.trySafeTransfer(payee, amount), TransferRefused());
    }

    function _end(bytes16 tableId, Status status) private {
        tables[tableId].status = status;
        emit Ended(tableId, status);
    }

    function _setOperator(address operator_) private {
        require(operator_ != address(0), ZeroAddress());
        operator = operator_;
        emit OperatorChanged(operator_);
    }

    function _loss(int256 change) private pure returns (uint256) {
        return change < 0 ? SignedMath.abs(change) : 0;
    }
}
