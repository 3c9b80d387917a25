// The frames of package protocol, with the fields that the client reads. Times are RFC 3339.
declare namespace Wire {
  type ActionKind = "fold" | "check" | "call" | "raise" | "all_in";
  type TableStatus = "open" | "frozen" | "closed";

  interface Envelope { table_id: string; table_seq: number; hand_id: string | null; ts: string }
  interface Player { seat: number; name: string; stack: number }
  interface ValidAction { action: ActionKind; amount?: number | null; min?: number | null; max?: number | null }
  interface Payout { seat: number; amount: number }

  interface Seat {
    seat: number; name?: string; stack: number; bet: number; in_hand: boolean; folded: boolean;
    status: "empty" | "active" | "away" | "disconnected";
  }

  interface GameSeat extends Player {
    state: "reserved" | "seated" | "sitting_out" | "cashing_out" | "gone";
    sit_out_cause?: "chosen" | "timed_out" | "busted";
    waits_for_big_blind?: boolean;
  }

  interface Rules {
    name: string; kind: "lobby" | "hosted" | "tournament"; host?: string; tournament_id?: string; bank: string; units_per_chip?: string;
    max_seats: number; small_blind: number; big_blind: number; ante: number; min_buy_in: number; max_buy_in: number;
    rake_percent: number; rake_cap: number;
    bustRebuyWindowSeconds: number; turn_seconds: number; disconnect_window_seconds: number;
  }

  interface Payment {
    network: string; token: string; decimals: number; from: string; destination: string; units: string; reference: string;
    chain_id?: number; calls?: { to: string; data: string }[];
  }

  interface TableState extends Envelope {
    type: "table_state"; street: string; dealer_seat: number; small_blind: number; big_blind: number; pot: number;
    board: string[]; actor_seat?: number; waiting_reason?: string; seats: Seat[];
    hero?: { seat: number; hole_cards?: string[]; valid_actions?: ValidAction[]; turn_token?: string; deadline?: string };
  }

  interface HandResult extends Envelope {
    type: "hand_result"; board: string[]; total_pot: number; rake: number; payouts: Payout[];
    pots: { amount: number; payouts: Payout[] }[];
    winners: (Player & { hand_description: string | null })[];
    final_stacks: Record<string, number>; shown_cards?: Record<string, string[]>;
  }

  interface PlayerAction extends Envelope {
    type: "player_action"; seat: number; name: string; action: ActionKind; amount: number | null;
    contribution_delta: number; to_call_before: number | null; acted_street: string; reason: string | null; stack_after: number;
  }

  interface ResyncResponse extends Envelope {
    type: "resync_response"; role: "player" | "spectator"; to_table_seq: number; complete: boolean;
    replayed_events: TableFrame[]; snapshot: TableState;
  }

  interface TournamentStatus extends Envelope {
    type: "tournament_status"; tournament_id: string; level: Level; level_ends_at?: string;
    players_left: number; places_paid: number; waiting?: string;
  }

  /** A frame that a table numbers. */
  type TableFrame = TableState | HandResult | PlayerAction | TournamentStatus | Envelope & (
    | { type: "table_joined"; seat: number }
    | { type: "player_joined" } & Player
    | { type: "player_left"; cause: string } & Player
    | { type: "leave_scheduled"; cause: string }
    | { type: "busted" }
    | { type: "bust_rebuy_window"; seatIndex: number; deadline: string }
    | { type: "seat_state_changed" } & GameSeat
    | { type: "seat_reserved"; seat: number; deadline: string; bring_back?: number }
    | { type: "reservation_released"; reason: string }
    | { type: "post_blind_request"; amount: number; deadline: string }
    | { type: "game_state"; seats: GameSeat[]; settings: Rules & { tableStatus: TableStatus; tableStatusReason: string | null } }
    | { type: "table_state_changed"; status: TableStatus; reason: string | null }
    | { type: "table_closed"; reason: string }
    | { type: "hand_start"; hand_number: number; players: Player[] }
    | { type: "hole_cards"; cards: string[] }
    | { type: "your_turn"; seat: number; turn_token: string; deadline: string; valid_actions: ValidAction[]; pot: number; community_cards: string[] }
    | { type: "action_ack"; client_action_id: string }
    | { type: "community_cards"; street: string; cards: string[] }
    | { type: "hand_voided"; reason: string; stacks: Record<string, number> }
  );

  interface Refusal {
    type: "error"; code: string; message: string;
    table_id?: string; seat?: number; tournament_id?: string; request_id?: string; cause?: string;
  }

  interface ActionRejected { type: "action_rejected"; code: string; reason: string; client_action_id?: string }

  type Frame = TableFrame | ResyncResponse | Refusal | ActionRejected
    | { type: "connected"; name: string; table_id?: string; seat?: number }
    | { type: "lobby_joined" }
    | { type: "rebuy_confirmed"; new_stack: number }
    | { type: "post_blind_set"; accept: boolean }
    | { type: "deposit_pending"; request_id: string; deadline: string; payment?: Payment }
    | { type: "deposit_credited" | "deposit_claimed"; request_id: string; amount: number };

  interface Action {
    type: "action"; hand_id: string | null; turn_token: string; client_action_id: string; action: ActionKind; amount?: number;
  }

  type Request = Action
    | { type: "join_lobby" | "rebuy" | "leave_table" | "sit_out" | "sit_in" }
    | { type: "resync_request"; table_id: string; last_table_seq: number }
    | { type: "reserve_seat"; table_id: string; seat?: number }
    | { type: "deposit"; request_id: string; amount: number }
    | { type: "post_blind"; accept: boolean };
}
