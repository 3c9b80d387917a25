// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Books, Fixture, Vault} from "./Fixture.sol";
import {HostileToken} from "./HostileToken.sol";

/// A hostile operator, owner, players and token. Each external function is one party's move, which the
/// fuzzer makes in any order. Amounts are mostly ones that the vault might allow, and sometimes just more.
abstract contract Parties is Fixture {
    /// The two have no common factor, so table(i) and player(i) give every seat once as i counts them.
    uint256 internal constant TABLES = 2;
    uint256 internal constant PLAYERS = 3;

    HostileToken internal hostile = new HostileToken();
    /// What each player has brought into the game.
    mapping(address player => uint256) internal minted;
    /// What the token has given the vault that is still nobody's, and what it has taken from it.
    uint256 internal given;
    uint256 internal destroyed;
    bytes16[] internal intents;
    uint256 private operatorKey = OPERATOR_KEY;

    constructor() {
        deploy(hostile);
        for (uint256 i; i < TABLES * PLAYERS; i++) {
            minted[player(i)] += LIMIT;
            Invitation memory terms = invitation(table(i), player(i), LIMIT);
            approve(terms.payer, LIMIT);
            send(terms, sign(OPERATOR_KEY, terms));
            asOperator().acceptDeposit(newId(), terms.intent);
        }
    }

    /// Makes a call of the vault, which may refuse it.
    function attempt(address caller, bytes memory call) internal virtual;

    function table(uint256 n) internal pure returns (bytes16) {
        return bytes16(uint128(1 + n % TABLES));
    }

    function player(uint256 n) internal pure returns (address) {
        return address(uint160(0x100 + n % PLAYERS));
    }

    /// All of an amount, a part of it, or a little more.
    function near(uint256 amount, uint256 seed) private pure returns (uint256) {
        if (seed % 4 == 0) return amount;
        if (seed % 4 == 1) return amount + 1 + seed % 7;
        return seed % (amount + 1);
    }

    function nearBalance(uint8 t, uint256 p, uint256 seed) private view returns (uint256) {
        return near(accountOf(table(t), player(p)).balance, seed);
    }

    /// Counts back from the latest.
    function anyIntent(uint8 n) private view returns (bytes16) {
        return intents.length == 0 ? bytes16(0) : intents[intents.length - 1 - n % intents.length];
    }

    // The players

    function playerDeposits(uint8 t, uint8 p, uint16 amount, uint32 life) external {
        Invitation memory i = Invitation(newId(), table(t), player(p), amount % 2000, uint40(clock() + life));
        minted[i.payer] += i.amount;
        approve(i.payer, i.amount);
        intents.push(i.intent);
        attempt(i.payer, abi.encodeCall(vault.deposit, (i.intent, i.table, i.amount, i.expiresAt, sign(operatorKey, i))));
    }

    function playerTakesBack(uint8 p, uint8 n) external {
        attempt(player(p), abi.encodeCall(vault.takeBack, (anyIntent(n))));
    }

    function playerClaims(uint8 p) external {
        attempt(player(p), abi.encodeCall(vault.claim, ()));
    }

    function playerAsksToLeave(uint8 t, uint8 p) external {
        attempt(player(p), abi.encodeCall(vault.requestExit, (table(t))));
    }

    function playerGrabs(uint8 t, uint8 p, uint8 whose) external {
        attempt(player(p), abi.encodeCall(vault.stop, (table(t), player(whose))));
        attempt(player(p), abi.encodeCall(vault.release, (table(t), player(whose))));
        attempt(player(p), abi.encodeCall(vault.releaseRake, (table(t))));
    }

    // The operator

    function operatorConcludes(uint8 n, bool accept) external {
        bytes4 selector = accept ? Vault.acceptDeposit.selector : Vault.returnDeposit.selector;
        attempt(operator, abi.encodeWithSelector(selector, bytes32(newId()), anyIntent(n)));
    }

    /// The loser and the winner may be one wallet, and the winner may get less or more than was lost.
    function operatorRecords(uint8 t, uint8 loser, uint8 winner, uint256 lossSeed, uint256 winSeed) public {
        uint256 loss = nearBalance(t, loser, lossSeed);
        uint256 win = near(loss + tableOf(table(t)).rake, winSeed);
        int104[] memory results = new int104[](2);
        results[0] = accountOf(table(t), player(loser)).result - int104(int256(loss));
        results[1] = accountOf(table(t), player(winner)).result + int104(int256(win));
        uint64 sequence = tableOf(table(t)).sequence + 1;
        attempt(operator, abi.encodeCall(vault.record, (table(t), sequence, pair(player(loser), player(winner)), results)));
    }

    function operatorRobsEveryTable(uint8 victim) external {
        for (uint8 t; t < TABLES; t++) {
            operatorRecords(t, victim % 3, victim % 3 + 1, 0, 0);
        }
    }

    function operatorPays(uint8 t, uint8 p, uint256 seed, bool aside) external {
        bytes4 selector = aside ? Vault.setAside.selector : Vault.settle.selector;
        attempt(operator, abi.encodeWithSelector(selector, bytes32(newId()), table(t), player(p), nearBalance(t, p, seed)));
    }

    function operatorPaysAClaim(uint8 p, uint256 seed) external {
        uint256 amount = near(vault.claimable(player(p)) + vault.claimedAhead(player(p)), seed);
        attempt(operator, abi.encodeCall(vault.payClaim, (newId(), player(p), amount)));
    }

    function operatorEscapes(uint8 t, uint8 p, uint8 q, uint256 seed) external {
        uint256[] memory amounts = pair(nearBalance(t, p, seed), nearBalance(t, q, seed >> 8));
        bytes[] memory calls = escapeCalls(table(t), amounts[0] + amounts[1], pair(player(p), player(q)), amounts);
        attempt(operator, abi.encodeCall(vault.multicall, (calls)));
    }

    function operatorReturnsASurplus(uint8 p, uint256 seed) external {
        attempt(operator, abi.encodeCall(vault.returnSurplus, (newId(), player(p), near(given, seed))));
    }

    function operatorHolds(uint8 t, uint256 seed) external {
        Books.Table memory state = tableOf(table(t));
        attempt(operator, abi.encodeCall(vault.hold, (newId(), table(t), near(state.pool - state.held, seed))));
    }

    function operatorReleases(uint8 t, uint8 p, uint256 seed) external {
        uint256 share = nearBalance(t, p, seed);
        uint256 amount = share + near(tableOf(table(t)).rake, seed >> 8);
        attempt(operator, abi.encodeCall(vault.releaseHold, (newId(), table(t), amount, pair(player(p), OWNER), pair(share, 0))));
    }

    function operatorEnds(uint8 t, uint256 seed) external {
        attempt(operator, abi.encodeCall(vault.collectRake, (newId(), table(t), near(tableOf(table(t)).rake, seed))));
        attempt(operator, abi.encodeCall(vault.closeTable, (newId(), table(t))));
    }

    // The owner

    function ownerPauses(uint8 seed) external {
        attempt(OWNER, seed % 3 == 0 ? abi.encodeCall(vault.pause, ()) : abi.encodeCall(vault.unpause, ()));
    }

    function ownerReplacesTheOperator() external {
        operator = vm.addr(++operatorKey);
        attempt(OWNER, abi.encodeCall(vault.setOperator, (operator)));
    }

    function ownerClaims() external {
        attempt(OWNER, abi.encodeCall(vault.claim, ()));
    }

    // The token, which is on good behaviour about half of the time

    function tokenMisbehaves(uint8 how, uint8 p) external {
        mendToken();
        how %= 10;
        if (how == 0) hostile.setBlocked(player(p), true);
        if (how == 1) hostile.setBlocked(address(vault), true);
        if (how == 2) hostile.setPaused(true);
        if (how == 3) hostile.setTakesFee(true);
        if (how == 4) hostile.setReturnsFalse(true);
    }

    /// In the next transfer a player tries to claim, and the operator to pay them. The token calls them both.
    function tokenCallsBack(uint8 t, uint8 p) external {
        hostile.setHook(address(this), abi.encodeCall(this.reenter, (t, p)));
    }

    function reenter(uint8 t, uint8 p) external {
        if (msg.sender != address(hostile)) return;
        attempt(player(p), abi.encodeCall(vault.claim, ()));
        attempt(player(p), abi.encodeCall(vault.takeBack, (anyIntent(t))));
        attempt(operator, abi.encodeCall(vault.acceptDeposit, (newId(), anyIntent(0))));
        attempt(operator, abi.encodeCall(vault.settle, (newId(), table(t), player(p), nearBalance(t, p, 0))));
    }

    function tokenChangesTheVaultsBalance(uint8 amount, bool down) external {
        if (down && amount <= token.balanceOf(address(vault))) {
            token.destroy(address(vault), amount);
            destroyed += amount;
        } else {
            token.mint(address(vault), amount);
            given += amount;
        }
    }

    function timePasses(uint32 time, uint8 scale) external {
        skip(time % (scale % 4 == 0 ? 2 * ANSWER_TIME : PERIOD));
    }

    function mendToken() internal {
        for (uint256 p; p < PLAYERS; p++) {
            hostile.setBlocked(player(p), false);
        }
        hostile.setBlocked(address(vault), false);
        hostile.setPaused(false);
        hostile.setTakesFee(false);
        hostile.setReturnsFalse(false);
    }
}
