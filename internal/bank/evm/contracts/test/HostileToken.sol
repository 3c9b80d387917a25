// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {TestToken} from "../src/TestToken.sol";

/// A token that can also take a fee, refuse by returning false, and call out in the middle of a transfer.
contract HostileToken is TestToken {
    bool private takesFee;
    bool private returnsFalse;
    address private hook;
    bytes private hookCall;
    /// What fees have cost each payee. No vault can protect them from that.
    mapping(address payee => uint256) public feesPaid;

    function setTakesFee(bool on) external {
        takesFee = on;
    }

    function setReturnsFalse(bool on) external {
        returnsFalse = on;
    }

    /// The next transfer makes that call, before it moves anything.
    function setHook(address target, bytes calldata call) external {
        hook = target;
        hookCall = call;
    }

    function transfer(address to, uint256 amount) public override returns (bool) {
        return !returnsFalse && super.transfer(to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) public override returns (bool) {
        return !returnsFalse && super.transferFrom(from, to, amount);
    }

    function _update(address from, address to, uint256 amount) internal override {
        address target = hook;
        if (target != address(0)) {
            hook = address(0);
            Address.functionCall(target, hookCall);
        }
        super._update(from, to, amount);
        if (takesFee && amount > 0) {
            super._update(to, address(0), 1);
            feesPaid[to] += 1;
        }
    }
}
