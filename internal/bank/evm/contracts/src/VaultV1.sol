// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Multicall} from "@openzeppelin/contracts/utils/Multicall.sol";
import {ReentrancyGuard} from "@openzeppelin/contracts/utils/ReentrancyGuard.sol";

/// @title The first version of the vault, as it was deployed. Pitboss only empties these. Do not edit it.
/// @notice The operator says who gets what. The vault sees to it that each operation happens once,
/// that no table pays with another's money, and that a claim can go to nobody but its owner.
/// @dev Every amount is a counter. The token's balance is read only to check a deposit.
contract VaultV1 is Ownable2Step, EIP712, Multicall, ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum Status {
        Active,
        Closed,
        Escaped
    }

    struct Table {
        /// The seats' money and all of the rake, which never leaves this counter.
        uint256 pool;
        uint256 settledRake;
        /// The part of settledRake that has gone to the owner.
        uint256 collectedRake;
        /// What an escape found at the table that was neither a seat's nor rake.
        uint256 unseated;
        Status status;
    }

    /// A payment stays here, outside every pool, until the operator accepts or returns it.
    struct Deposit {
        address payer;
        bytes16 tableId;
        uint256 waiting;
    }

    bytes32 private constant INVITATION =
        keccak256("Invitation(bytes16 intentId,bytes16 tableId,address payer,uint256 amount)");

    IERC20 public immutable asset;
    address public operator;
    /// Rake that is settled and not collected, over all tables.
    uint256 public accumulatedRake;

    mapping(bytes16 tableId => Table) public tables;
    mapping(bytes16 intentId => Deposit) public deposits;
    mapping(bytes32 holdId => uint256) public holds;
    mapping(address payee => uint256) public claimable;
    /// What a payee took with claim(), and payClaim has not yet been asked for.
    mapping(address payee => uint256) public claimedAhead;
    mapping(bytes32 operationId => bool) public done;

    event Done(bytes32 indexed operationId);
    event Deposited(bytes16 indexed intentId, bytes16 indexed tableId, address indexed payer, uint256 amount);
    event Credited(address indexed payee, uint256 amount);
    event Ended(bytes16 indexed tableId, Status status);
    event OperatorChanged(address indexed operator);

    error NotOperator();
    error AlreadyDone();
    error NotInvited();
    error AlreadyPaid();
    error NotPaid();
    error InexactTransfer();
    error TransferRefused();
    error PoolTooSmall();
    error ClaimTooSmall();
    error NoSuchHold();
    error WrongToken();
    error WrongSplit();
    error AlreadyEscaped();
    error NotEmpty();
    error ZeroAddress();

    modifier onlyOperator() {
        require(msg.sender == operator, NotOperator());
        _;
    }

    /// A retry under another nonce must not move the money again.
    modifier once(bytes32 operationId) {
        _begin(operationId);
        _;
    }

    /// @param owner_ receives the rake, and can replace the operator.
    constructor(IERC20 asset_, address owner_, address operator_) Ownable(owner_) EIP712("Pitboss Vault", "1") {
        asset = asset_;
        _setOperator(operator_);
    }

    // For players

    /// @notice Pays an intent. The operator's invitation names the payer and the amount, so any other
    /// payment is refused before it leaves its wallet.
    function deposit(bytes16 intentId, bytes16 tableId, uint256 amount, bytes calldata invitation)
        external
        nonReentrant
    {
        bytes32 digest = _hashTypedDataV4(keccak256(abi.encode(INVITATION, intentId, tableId, msg.sender, amount)));
        require(ECDSA.recover(digest, invitation) == operator, NotInvited());
        require(deposits[intentId].payer == address(0), AlreadyPaid());
        deposits[intentId] = Deposit(msg.sender, tableId, amount);
        emit Deposited(intentId, tableId, msg.sender, amount);

        uint256 before = asset.balanceOf(address(this));
        asset.safeTransferFrom(msg.sender, address(this), amount);
        require(asset.balanceOf(address(this)) == before + amount, InexactTransfer());
    }

    /// @notice Takes all that the caller can claim, with no help from the operator.
    function claim() external {
        uint256 amount = claimable[msg.sender];
        claimable[msg.sender] = 0;
        claimedAhead[msg.sender] += amount;
        _pay(msg.sender, amount);
    }

    // For the operator

    function acceptDeposit(bytes32 operationId, bytes16 intentId) external once(operationId) {
        tables[deposits[intentId].tableId].pool += _takeDeposit(intentId);
    }

    /// @notice Makes a payment that came too late a claim of its payer.
    function returnDeposit(bytes32 operationId, bytes16 intentId) external once(operationId) {
        _credit(deposits[intentId].payer, _takeDeposit(intentId));
    }

    /// @notice Cashes a player out.
    /// @param rake All of the table's uncollected rake so far, whether settled before or not.
    function settle(bytes32 operationId, bytes16 tableId, address player, uint256 amount, uint256 rake)
        external
        once(operationId)
    {
        Table storage table = tables[tableId];
        _settleRake(table, rake);
        _take(table, amount);
        _pay(player, amount);
    }

    /// @notice Makes a claim of money at a table. It does not call the token, so no payee can block it.
    function setAside(bytes32 operationId, bytes16 tableId, address player, uint256 amount)
        external
        once(operationId)
    {
        _take(tables[tableId], amount);
        _credit(player, amount);
    }

    /// @notice Sends a claim to its owner, less whatever of it they have taken themselves.
    function payClaim(bytes32 operationId, address player, uint256 amount) external once(operationId) {
        uint256 ahead = Math.min(amount, claimedAhead[player]);
        uint256 rest = amount - ahead;
        require(rest <= claimable[player], ClaimTooSmall());
        claimedAhead[player] -= ahead;
        claimable[player] -= rest;
        _pay(player, rest);
    }

    /// @notice Says what of a table is not its seats'. It goes before tableEscape in one multicall,
    /// and gives that its operation id.
    function prepareEscape(bytes32 operationId, bytes16 tableId, uint256 rake, uint256 unseated)
        external
        once(operationId)
    {
        Table storage table = tables[tableId];
        _settleRake(table, rake);
        table.pool += table.unseated;
        table.unseated = 0;
        _take(table, unseated);
        table.unseated = unseated;
    }

    /// @notice Makes claims of a table's pool, once. The split must be the pool less its settled rake.
    function tableEscape(bytes16 tableId, address[] calldata players, uint256[] calldata amounts, address token)
        external
        onlyOperator
    {
        Table storage table = tables[tableId];
        require(token == address(asset), WrongToken());
        require(table.status != Status.Escaped, AlreadyEscaped());
        require(_creditEach(players, amounts) == table.pool - table.settledRake, WrongSplit());
        table.pool = table.settledRake;
        _end(tableId, Status.Escaped);
    }

    /// @notice Moves money that does not add up to a hold, whose id is the operation's. Players come
    /// before the house, so it can take the uncollected rake too.
    function hold(bytes32 operationId, bytes16 tableId, uint256 amount) external once(operationId) {
        Table storage table = tables[tableId];
        accumulatedRake -= table.settledRake - table.collectedRake;
        table.settledRake = table.collectedRake;
        _take(table, amount);
        holds[operationId] = amount;
        _end(tableId, Status.Escaped);
    }

    /// @notice Makes claims of a hold. What the split leaves is the owner's.
    function releaseHold(bytes32 operationId, bytes32 holdId, address[] calldata players, uint256[] calldata amounts)
        external
        once(operationId)
    {
        require(done[holdId], NoSuchHold());
        uint256 held = holds[holdId];
        uint256 split = _creditEach(players, amounts);
        require(split <= held, WrongSplit());
        holds[holdId] = 0;
        _credit(owner(), held - split);
    }

    /// @notice Makes a table's rake a claim of the owner.
    function collectRake(bytes32 operationId, bytes16 tableId, uint256 amount) external once(operationId) {
        Table storage table = tables[tableId];
        _settleRake(table, amount);
        table.collectedRake += amount;
        accumulatedRake -= amount;
        _credit(owner(), amount);
    }

    /// @notice Closes a table that has nothing left but settled rake.
    function closeTable(bytes32 operationId, bytes16 tableId) external once(operationId) {
        Table storage table = tables[tableId];
        require(table.pool == table.settledRake && table.unseated == 0, NotEmpty());
        if (table.status == Status.Active) _end(tableId, Status.Closed);
    }

    // For the owner

    function setOperator(address operator_) external onlyOwner {
        _setOperator(operator_);
    }

    /// @dev Rake and holds need somebody to go to.
    function renounceOwnership() public pure override {
        revert ZeroAddress();
    }

    // For anyone

    function areDone(bytes32[] calldata operationIds) external view returns (bool[] memory answers) {
        answers = new bool[](operationIds.length);
        for (uint256 i; i < operationIds.length; i++) {
            answers[i] = done[operationIds[i]];
        }
    }

    function _begin(bytes32 operationId) private onlyOperator {
        require(!done[operationId], AlreadyDone());
        done[operationId] = true;
        emit Done(operationId);
    }

    function _takeDeposit(bytes16 intentId) private returns (uint256 amount) {
        amount = deposits[intentId].waiting;
        require(amount > 0, NotPaid());
        deposits[intentId].waiting = 0;
    }

    /// @dev Never takes settled rake.
    function _take(Table storage table, uint256 amount) private {
        uint256 unseated = Math.min(amount, table.unseated);
        require(amount - unseated <= table.pool - table.settledRake, PoolTooSmall());
        table.unseated -= unseated;
        table.pool -= amount - unseated;
    }

    /// @dev Raises the rake that is settled and uncollected to at least that much.
    function _settleRake(Table storage table, uint256 rake) private {
        uint256 more = Math.saturatingSub(rake, table.settledRake - table.collectedRake);
        _take(table, more);
        table.pool += more;
        table.settledRake += more;
        accumulatedRake += more;
    }

    function _creditEach(address[] calldata players, uint256[] calldata amounts) private returns (uint256 sum) {
        require(players.length == amounts.length, WrongSplit());
        for (uint256 i; i < players.length; i++) {
            _credit(players[i], amounts[i]);
            sum += amounts[i];
        }
    }

    function _credit(address payee, uint256 amount) private {
        require(payee != address(0), ZeroAddress());
        claimable[payee] += amount;
        emit Credited(payee, amount);
    }

    /// @dev Gives every token's refusal one name, by which the bank knows that a payee cannot be paid.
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
}
