// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";

/// @title Bounds how fast money can change hands.
/// @notice At most `moveLimit` can move at once, and room for it comes back evenly over `movePeriod`.
/// So in a time t at most moveLimit * (1 + t / movePeriod) moves.
abstract contract MoveLimit {
    uint256 public immutable moveLimit;
    uint256 public immutable movePeriod;

    /// How much of the limit was in use at `_usedAt`.
    uint96 private _used;
    uint40 private _usedAt;

    error BadLimit();
    error OverLimit();

    constructor(uint96 moveLimit_, uint32 movePeriod_) {
        require(moveLimit_ > 0 && movePeriod_ > 0, BadLimit());
        moveLimit = moveLimit_;
        movePeriod = movePeriod_;
    }

    /// @notice How much can change hands now.
    function movable() public view returns (uint256) {
        uint256 freed = (block.timestamp - _usedAt) * moveLimit / movePeriod;
        return moveLimit - Math.saturatingSub(_used, freed);
    }

    function _countMove(uint256 amount) internal {
        uint256 room = movable();
        require(amount <= room, OverLimit());
        _used = SafeCast.toUint96(moveLimit - room + amount);
        _usedAt = SafeCast.toUint40(block.timestamp);
    }
}
