// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Fixture, TestToken, Vault} from "./Fixture.sol";

/// Makes random calls that must all succeed, and keeps its own books of what they should do.
contract Dealer is Fixture {
    uint256 private constant TABLES = 3;
    uint256 private constant PLAYERS = 4;

    mapping(bytes16 table => uint256) private atTable;
    /// What the vault has paid a payee, or owes them.
    mapping(address payee => uint256) private due;
    bytes16[] private unaccepted;
    bytes32[] private openHolds;
    uint256 private uninvited;

    constructor() {
        deploy(new TestToken());
    }

    function table(uint256 n) private pure returns (bytes16) {
        return bytes16(uint128(n % TABLES));
    }

    function player(uint256 n) private pure returns (address) {
        return address(uint160(0x100 + n % PLAYERS));
    }

    function upTo(uint256 seed, uint256 most) private pure returns (uint256) {
        return seed % (most + 1);
    }

    function settledRake(bytes16 id) private view returns (uint256) {
        return tableOf(id).settledRake - tableOf(id).collectedRake;
    }

    /// A random amount of rake, and the most that can then leave the table.
    function raked(bytes16 id, uint256 seed) private view returns (uint256 rake, uint256 free) {
        rake = upTo(seed, atTable[id] / 4);
        free = atTable[id] - (rake > settledRake(id) ? rake : settledRake(id));
    }

    function deposit(uint8 t, uint8 p, uint64 amount, bool acceptAtOnce) external {
        unaccepted.push(pay(table(t), player(p), uint256(amount) + 1));
        if (acceptAtOnce) conclude(true);
    }

    function conclude(bool accept) public {
        if (unaccepted.length == 0) return;
        bytes16 intent = unaccepted[unaccepted.length - 1];
        unaccepted.pop();
        (address payer, bytes16 id, uint256 amount) = vault.deposits(intent);
        if (accept) {
            asOperator().acceptDeposit(newId(), intent);
            atTable[id] += amount;
        } else {
            asOperator().returnDeposit(newId(), intent);
            due[payer] += amount;
        }
    }

    function sendUninvited(uint64 amount) external {
        token.mint(address(vault), amount);
        uninvited += amount;
    }

    function cashOut(uint8 t, uint8 p, uint256 amount, uint256 seed, bool aside) external {
        (uint256 rake, uint256 free) = raked(table(t), seed);
        amount = upTo(amount, free);
        if (aside) asOperator().setAside(newId(), table(t), player(p), amount);
        else asOperator().settle(newId(), table(t), player(p), amount, rake);
        atTable[table(t)] -= amount;
        due[player(p)] += amount;
    }

    function claim(uint8 p, uint256 amount, bool byItself) external {
        if (byItself) {
            vm.prank(player(p));
            vault.claim();
        } else {
            amount = upTo(amount, vault.claimable(player(p)) + vault.claimedAhead(player(p)));
            asOperator().payClaim(newId(), player(p), amount);
        }
    }

    function escape(uint8 t, uint256 split, uint256 seed) external {
        bytes16 id = table(t);
        if (tableOf(id).status == Vault.Status.Escaped) return;
        (uint256 rake, uint256 free) = raked(id, seed);
        split = upTo(split, free);
        asOperator().prepareEscape(newId(), id, rake, free - split);
        asOperator().tableEscape(id, pair(player(0), player(1)), pair(split / 3, split - split / 3), address(token));
        atTable[id] -= split;
        due[player(0)] += split / 3;
        due[player(1)] += split - split / 3;
    }

    function hold(uint8 t, uint256 amount) external {
        amount = upTo(amount, atTable[table(t)]);
        openHolds.push(newId());
        asOperator().hold(openHolds[openHolds.length - 1], table(t), amount);
        atTable[table(t)] -= amount;
    }

    function release(uint256 share) external {
        if (openHolds.length == 0) return;
        bytes32 id = openHolds[openHolds.length - 1];
        openHolds.pop();
        uint256 held = vault.holds(id);
        share = upTo(share, held);
        asOperator().releaseHold(newId(), id, pair(player(2), player(3)), pair(share, 0));
        due[player(2)] += share;
        due[OWNER] += held - share;
    }

    function collectRake(uint8 t, uint256 amount) external {
        amount = upTo(amount, atTable[table(t)]);
        asOperator().collectRake(newId(), table(t), amount);
        atTable[table(t)] -= amount;
        due[OWNER] += amount;
    }

    function close(uint8 t) external {
        if (atTable[table(t)] != settledRake(table(t))) vm.expectRevert(Vault.NotEmpty.selector);
        asOperator().closeTable(newId(), table(t));
    }

    function check() external view {
        uint256 owed = vault.claimable(OWNER);
        uint256 rake;
        vm.assertEq(owed, due[OWNER], "the owner's money");
        for (uint256 i; i < TABLES; i++) {
            Vault.Table memory t = tableOf(table(i));
            vm.assertEq(t.pool + t.unseated - t.collectedRake, atTable[table(i)], "a table's money");
            require(t.collectedRake <= t.settledRake && t.settledRake <= t.pool, "rake outside its pool");
            owed += atTable[table(i)];
            rake += settledRake(table(i));
        }
        for (uint256 i; i < PLAYERS; i++) {
            vm.assertEq(token.balanceOf(player(i)) + vault.claimable(player(i)), due[player(i)], "a player's money");
            owed += vault.claimable(player(i));
        }
        for (uint256 i; i < unaccepted.length; i++) {
            (,, uint256 waiting) = vault.deposits(unaccepted[i]);
            owed += waiting;
        }
        for (uint256 i; i < openHolds.length; i++) {
            owed += vault.holds(openHolds[i]);
        }
        vm.assertEq(vault.accumulatedRake(), rake, "accumulated rake");
        vm.assertEq(token.balanceOf(address(vault)), owed + uninvited, "the vault's tokens");
    }
}

contract InvariantsTest {
    Dealer private dealer;

    function setUp() public {
        dealer = new Dealer();
    }

    function targetContracts() public view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(dealer);
    }

    function invariantEveryTokenIsWhereTheBooksSay() public view {
        dealer.check();
    }
}
