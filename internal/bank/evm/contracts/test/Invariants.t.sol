// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Books, Vault} from "./Fixture.sol";
import {Parties} from "./Parties.sol";

/// Watches each party's wealth across every call, and fails the call that breaks a promise.
contract Referee is Parties {
    /// What players and the owner lost in one call.
    struct Loss {
        uint256 time;
        uint256 amount;
    }

    Loss[] private losses;
    /// When a wallet asked to leave a table, for as long as it has had money there since.
    mapping(bytes16 table => mapping(address wallet => uint256)) private askedAt;
    /// What each player, and last the owner, had beyond what they brought, after the last call.
    int256[PLAYERS + 1] private winnings;
    bool private inCall;

    function attempt(address caller, bytes memory call) internal override {
        // While the token calls back, money is on its way. The outer call is judged as a whole.
        if (inCall) {
            make(caller, call);
            return;
        }
        bool wasRunning = !vault.paused() && !vault.stopped();
        bool wasStopped = vault.stopped();
        bool wasShort = token.balanceOf(address(vault)) < vault.owed();

        inCall = true;
        bool made = make(caller, call);
        inCall = false;
        if (!made) return;

        if (bytes4(call) == Vault.returnSurplus.selector) countReturn();
        uint256 lost = countLosses();
        if (lost > 0) {
            require(bytes4(call) == Vault.record.selector && wasRunning, "money changed hands with no running operator's record");
            requireWithinLimit(lost);
        }
        if (bytes4(call) == Vault.deposit.selector) require(wasRunning && !wasShort, "a vault in trouble took a deposit");
        require(vault.stopped() || !wasStopped, "a stopped vault ran again");
        require(wasStopped || !vault.stopped() || somebodyWasIgnored(), "the vault stopped though everyone was answered");
    }

    function make(address caller, bytes memory call) private returns (bool made) {
        vm.prank(caller);
        (made,) = address(vault).call(call);
        if (!made) return false;
        for (uint256 i; i < TABLES * PLAYERS; i++) {
            if (accountOf(table(i), player(i)).balance == 0) askedAt[table(i)][player(i)] = 0;
        }
        for (uint256 t; t < TABLES; t++) {
            if (keccak256(call) == keccak256(abi.encodeCall(vault.requestExit, (table(t))))) askedAt[table(t)][caller] = clock();
        }
    }

    function countReturn() private {
        (, uint256 count,) = vault.counts();
        (, Books.Operation[] memory last) = vault.listOperations(count - 1, 1);
        require(last[0].amount <= given, "the operator gave away more than the surplus");
        given -= last[0].amount;
        requireWithinLimit(last[0].amount);
    }

    function somebodyWasIgnored() private view returns (bool) {
        for (uint256 i; i < TABLES * PLAYERS; i++) {
            uint256 asked = askedAt[table(i)][player(i)];
            if (asked != 0 && clock() > asked + ANSWER_TIME) return true;
        }
        return false;
    }

    /// Every stretch of time that ends now must be within the limit.
    function requireWithinLimit(uint256 lost) private {
        losses.push(Loss(clock(), lost));
        uint256 sum;
        for (uint256 i = losses.length; i > 0; i--) {
            sum += losses[i - 1].amount;
            vm.assertLe(sum, LIMIT + LIMIT * (clock() - losses[i - 1].time) / PERIOD, "money that changed hands");
        }
    }

    function countLosses() private returns (uint256 lost) {
        for (uint256 i; i <= PLAYERS; i++) {
            address party = i < PLAYERS ? player(i) : OWNER;
            int256 won = int256(token.balanceOf(party) + hostile.feesPaid(party) + inVault(party)) - int256(minted[party]);
            if (won < winnings[i]) lost += uint256(winnings[i] - won);
            winnings[i] = won;
        }
    }

    function inVault(address party) private view returns (uint256 amount) {
        amount = vault.claimable(party) + waitingOf(party);
        for (uint256 t; t < TABLES; t++) {
            amount += party == OWNER ? tableOf(table(t)).rake : accountOf(table(t), party).balance;
        }
    }

    function waitingOf(address payer) private view returns (uint256 amount) {
        (, Books.Deposit[] memory deposits) = vault.listDepositsOf(payer, 0, type(uint256).max);
        for (uint256 i; i < deposits.length; i++) {
            if (deposits[i].state == Books.DepositState.Waiting) amount += deposits[i].amount;
        }
    }

    function checkBooks() external view {
        Books.Totals memory sum;
        for (uint256 t; t < TABLES; t++) {
            Books.Table memory state = tableOf(table(t));
            (, Books.Account[] memory accounts) = vault.listAccounts(table(t), 0, type(uint256).max);
            uint256 balances;
            for (uint256 i; i < accounts.length; i++) {
                balances += accounts[i].balance;
            }
            vm.assertEq(state.pool, balances + state.rake, "a pool");
            vm.assertLe(state.held, state.pool, "held money");
            sum.pools += state.pool;
            sum.rake += state.rake;
            sum.held += state.held;
        }
        sum.claims = uint128(vault.claimable(OWNER));
        for (uint256 p; p < PLAYERS; p++) {
            sum.claims += uint128(vault.claimable(player(p)));
            sum.waiting += uint128(waitingOf(player(p)));
        }
        Books.Totals memory kept;
        (kept.pools, kept.claims, kept.rake, kept.held, kept.waiting) = vault.totals();
        require(keccak256(abi.encode(kept)) == keccak256(abi.encode(sum)), "the totals are not the sums");
        vm.assertEq(token.balanceOf(address(vault)) + destroyed, vault.owed() + given, "the vault's tokens");
    }

    /// The operator is gone and the owner has paused. With a sound token, each player must get all of theirs.
    function checkTheWayOut() external {
        mendToken();
        hostile.setHook(address(0), "");
        token.mint(address(vault), destroyed);
        attempt(OWNER, abi.encodeCall(vault.pause, ()));

        for (uint256 i; i < TABLES * PLAYERS; i++) {
            attempt(player(i), abi.encodeCall(vault.requestExit, (table(i))));
        }
        skip(ANSWER_TIME + 1);
        for (uint256 i; i < TABLES * PLAYERS; i++) {
            attempt(player(i), abi.encodeCall(vault.stop, (table(i), player(i))));
            attempt(player(i), abi.encodeCall(vault.release, (table(i), player(i))));
        }
        for (uint256 p; p < PLAYERS; p++) {
            (bytes16[] memory paid,) = vault.listDepositsOf(player(p), 0, type(uint256).max);
            for (uint256 i; i < paid.length; i++) {
                make(player(p), abi.encodeCall(vault.takeBack, (paid[i])));
            }
            asPlayer(player(p)).claim();
            vm.assertEq(inVault(player(p)), 0, "what a player could not take out");
        }
        vm.assertEq(countLosses(), 0, "what was lost on the way out");
    }
}

contract InvariantsTest {
    struct FuzzSelector {
        address target;
        bytes4[] selectors;
    }

    Referee private referee;

    function setUp() public {
        referee = new Referee();
    }

    function targetContracts() public view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(referee);
    }

    function excludeSelectors() public view returns (FuzzSelector[] memory excluded) {
        excluded = new FuzzSelector[](1);
        excluded[0] = FuzzSelector(address(referee), new bytes4[](2));
        excluded[0].selectors[0] = Referee.checkTheWayOut.selector;
        excluded[0].selectors[1] = Parties.reenter.selector;
    }

    function invariantEveryTokenHasItsOwner() public view {
        referee.checkBooks();
    }

    /// Forge calls this at the end of each run.
    function afterInvariant() public {
        referee.checkTheWayOut();
    }
}
