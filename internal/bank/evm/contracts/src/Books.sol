// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

/// @title Whose each of a vault's tokens is.
/// @notice All of it can be listed from the latest state. So a player whose operator is gone, and an
/// operator whose database is behind, need no logs and no old blocks, which nodes prune.
/// @dev Every amount is a counter, in the token's smallest units. Nothing here calls the token.
abstract contract Books {
    using SafeCast for uint256;
    using SafeCast for int256;

    enum Status {
        Active,
        Closed,
        Escaped
    }

    struct Table {
        /// The players' balances and the rake.
        uint128 pool;
        /// The part of the pool that is the owner's.
        uint128 rake;
        /// The part of the pool that waits for the operator's split.
        uint128 held;
        /// The number of the last record, and when it was made.
        uint64 sequence;
        uint40 recordedAt;
        Status status;
    }

    /// One wallet's money at one table.
    struct Account {
        uint96 balance;
        /// All that it has won at the table, less all that it has lost.
        int104 result;
        /// When the operator's time to answer its request to leave ends, or 0 if it has not asked.
        uint40 answerBy;
        /// It has had a deposit accepted at the table.
        bool opened;
    }

    enum DepositState {
        Unpaid,
        Waiting,
        Accepted,
        Returned,
        TakenBack
    }

    /// A payment is outside every pool until the operator accepts it.
    struct Deposit {
        address payer;
        /// When its invitation expired, or will.
        uint40 expiresAt;
        DepositState state;
        bytes16 tableId;
        uint96 amount;
    }

    struct Operation {
        /// Zero for the payment of a claim, and for the return of a surplus.
        bytes16 tableId;
        uint120 amount;
        bool done;
    }

    struct ExitRequest {
        bytes16 tableId;
        address wallet;
    }

    /// Sums over the whole vault. `rake` and `held` are parts of `pools`.
    struct Totals {
        uint128 pools;
        uint128 claims;
        uint128 rake;
        uint128 held;
        uint128 waiting;
    }

    Totals public totals;
    mapping(bytes16 tableId => Table) public tables;
    mapping(bytes16 tableId => mapping(address wallet => Account)) public accounts;
    mapping(bytes16 intentId => Deposit) public deposits;
    mapping(bytes32 operationId => Operation) public operations;
    mapping(address payee => uint256) public claimable;
    /// What a payee took with claim(), and payClaim has not yet been asked for.
    mapping(address payee => uint256) public claimedAhead;

    // These only grow, and only the functions that list them go through them.
    bytes16[] internal _intents;
    bytes32[] internal _operationIds;
    ExitRequest[] internal _exitRequests;
    mapping(address payer => bytes16[]) internal _intentsOf;
    mapping(bytes16 tableId => address[]) internal _walletsAt;

    event Credited(address indexed payee, uint256 amount);

    error BalanceTooSmall();
    error PoolTooSmall();
    error NoAccount();

    /// @notice All that the vault owes. It should hold at least that many tokens.
    function owed() public view returns (uint256) {
        return uint256(totals.pools) + totals.claims + totals.waiting;
    }

    /// @notice The rake that is recorded and not collected, over all tables.
    function accumulatedRake() external view returns (uint256) {
        return totals.rake;
    }

    function done(bytes32 operationId) external view returns (bool) {
        return operations[operationId].done;
    }

    function areDone(bytes32[] calldata operationIds) external view returns (bool[] memory answers) {
        answers = new bool[](operationIds.length);
        for (uint256 i; i < operationIds.length; i++) {
            answers[i] = operations[operationIds[i]].done;
        }
    }

    /// @notice The lengths of the three lists that cover the whole vault.
    function counts() external view returns (uint256 depositCount, uint256 operationCount, uint256 exitRequestCount) {
        return (_intents.length, _operationIds.length, _exitRequests.length);
    }

    // Each list gives at most `most` entries, oldest first, from the index `start` on.

    function listDeposits(uint256 start, uint256 most)
        external
        view
        returns (bytes16[] memory intentIds, Deposit[] memory entries)
    {
        return _listDeposits(_intents, start, most);
    }

    function listDepositsOf(address payer, uint256 start, uint256 most)
        external
        view
        returns (bytes16[] memory intentIds, Deposit[] memory entries)
    {
        return _listDeposits(_intentsOf[payer], start, most);
    }

    function listOperations(uint256 start, uint256 most)
        external
        view
        returns (bytes32[] memory operationIds, Operation[] memory entries)
    {
        uint256 length = _pageLength(_operationIds.length, start, most);
        operationIds = new bytes32[](length);
        entries = new Operation[](length);
        for (uint256 i; i < length; i++) {
            operationIds[i] = _operationIds[start + i];
            entries[i] = operations[operationIds[i]];
        }
    }

    /// @notice A request is unanswered for as long as its account has an `answerBy`.
    function listExitRequests(uint256 start, uint256 most)
        external
        view
        returns (ExitRequest[] memory requests, Account[] memory entries)
    {
        uint256 length = _pageLength(_exitRequests.length, start, most);
        requests = new ExitRequest[](length);
        entries = new Account[](length);
        for (uint256 i; i < length; i++) {
            requests[i] = _exitRequests[start + i];
            entries[i] = accounts[requests[i].tableId][requests[i].wallet];
        }
    }

    function listAccounts(bytes16 tableId, uint256 start, uint256 most)
        external
        view
        returns (address[] memory wallets, Account[] memory entries)
    {
        uint256 length = _pageLength(_walletsAt[tableId].length, start, most);
        wallets = new address[](length);
        entries = new Account[](length);
        for (uint256 i; i < length; i++) {
            wallets[i] = _walletsAt[tableId][start + i];
            entries[i] = accounts[tableId][wallets[i]];
        }
    }

    /// @dev Puts an accepted payment in its payer's balance.
    function _addToBalance(bytes16 tableId, address wallet, uint96 amount) internal {
        Account storage account = accounts[tableId][wallet];
        if (!account.opened) {
            account.opened = true;
            _walletsAt[tableId].push(wallet);
        }
        account.balance += amount;
        tables[tableId].pool += amount;
        totals.pools += amount;
    }

    /// @dev The caller gives the amount to that same wallet. Held money is never taken.
    function _takeFromBalance(bytes16 tableId, address wallet, uint256 amount) internal {
        Account storage account = accounts[tableId][wallet];
        require(amount <= account.balance, BalanceTooSmall());
        _setBalance(account, account.balance - amount);
        _takeFromPool(tables[tableId], amount);
    }

    /// @dev The caller gives the amount to the owner.
    function _takeFromRake(bytes16 tableId, uint256 amount) internal {
        Table storage table = tables[tableId];
        require(amount <= table.rake, BalanceTooSmall());
        _changeRake(table, -amount.toInt256());
        _takeFromPool(table, amount);
    }

    /// @dev Returns how much the balance rose. The caller keeps the table's sum right.
    function _setResult(bytes16 tableId, address wallet, int104 result) internal returns (int256 change) {
        Account storage account = accounts[tableId][wallet];
        require(account.opened, NoAccount());
        change = int256(result) - account.result;
        int256 balance = uint256(account.balance).toInt256() + change;
        require(balance >= 0, BalanceTooSmall());
        account.result = result;
        _setBalance(account, balance.toUint256());
    }

    function _changeRake(Table storage table, int256 change) internal {
        int256 rake = uint256(table.rake).toInt256() + change;
        require(rake >= 0, BalanceTooSmall());
        totals.rake = totals.rake - table.rake + rake.toUint256().toUint128();
        table.rake = rake.toUint256().toUint128();
    }

    function _setHeld(Table storage table, uint256 held) internal {
        require(held <= table.pool, PoolTooSmall());
        totals.held = totals.held - table.held + held.toUint128();
        table.held = held.toUint128();
    }

    function _credit(address payee, uint256 amount) internal {
        claimable[payee] += amount;
        totals.claims += amount.toUint128();
        emit Credited(payee, amount);
    }

    function _takeFromClaim(address payee, uint256 amount) internal {
        require(amount <= claimable[payee], BalanceTooSmall());
        claimable[payee] -= amount;
        totals.claims -= amount.toUint128();
    }

    /// @dev A request to leave is answered by nothing but an empty balance.
    function _setBalance(Account storage account, uint256 balance) private {
        account.balance = balance.toUint96();
        if (balance == 0) account.answerBy = 0;
    }

    function _takeFromPool(Table storage table, uint256 amount) private {
        require(amount <= table.pool - table.held, PoolTooSmall());
        table.pool -= amount.toUint128();
        totals.pools -= amount.toUint128();
    }

    function _listDeposits(bytes16[] storage list, uint256 start, uint256 most)
        private
        view
        returns (bytes16[] memory intentIds, Deposit[] memory entries)
    {
        uint256 length = _pageLength(list.length, start, most);
        intentIds = new bytes16[](length);
        entries = new Deposit[](length);
        for (uint256 i; i < length; i++) {
            intentIds[i] = list[start + i];
            entries[i] = deposits[intentIds[i]];
        }
    }

    function _pageLength(uint256 length, uint256 start, uint256 most) private pure returns (uint256) {
        return Math.min(Math.saturatingSub(length, start), most);
    }
}
