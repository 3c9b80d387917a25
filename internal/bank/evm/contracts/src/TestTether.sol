// SPDX-License-Identifier: MIT
pragma solidity 0.8.37;

/// @title A worthless token for tests, with the ways of USDT on Ethereum. It has TestToken's functions.
/// @notice Its transfers and approvals return nothing, and it refuses with no reason. An allowance can
/// be changed only from or to 0. A blocked address cannot pay, but can be paid.
contract TestTether {
    uint8 public constant decimals = 6;

    mapping(address holder => uint256) public balanceOf;
    mapping(address holder => mapping(address spender => uint256)) public allowance;
    mapping(address => bool) public blocked;
    bool public paused;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed holder, address indexed spender, uint256 amount);

    function approve(address spender, uint256 amount) external {
        require(amount == 0 || allowance[msg.sender][spender] == 0);
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
    }

    function transfer(address to, uint256 amount) external {
        _move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external {
        if (allowance[from][msg.sender] != type(uint256).max) allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
    }

    function mint(address to, uint256 amount) external {
        balanceOf[to] += amount;
    }

    /// @notice Takes tokens from their holder with no Transfer event, as Tether does.
    function destroy(address holder, uint256 amount) external {
        balanceOf[holder] -= amount;
    }

    function setBlocked(address account, bool isBlocked) external {
        blocked[account] = isBlocked;
    }

    function setPaused(bool isPaused) external {
        paused = isPaused;
    }

    function _move(address from, address to, uint256 amount) private {
        require(!paused && !blocked[from]);
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}
