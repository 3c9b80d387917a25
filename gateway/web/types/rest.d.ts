// The REST bodies of package protocol, with the fields that the client reads.
declare namespace Wire {
  interface Table extends Rules { table_id: string; status: TableStatus; status_reason: string | null; seats: GameSeat[] }
  interface ActiveGame { playing: boolean; table_id: string | null; seat: number | null; tournament_id?: string; entries?: string[] }
  interface Standing { rank: number; score: number; chip_balance: number; chips_at_table: number; hands_played: number; hands_won: number }
  interface LeaderboardRow extends Standing { bot_name: string }
  interface Bank { name: string; decimals?: number; min_deposit_units?: string }
  interface Wallet { bank: string; address: string }

  interface Claim {
    claim_id: string; table_id: string; amount: number; status: "claimable" | "held" | "paid";
    source: string; redeeming: boolean; created_at: string; bank?: string;
  }

  interface PastHand {
    hand_id: string; table_id: string; tournament_id?: string; hand_number: number; started_at: string;
    seat: number; dealer_seat: number; small_blind: number; big_blind: number; profit: number; pot_total: number;
    hole_cards: string[]; board: string[]; shown_cards: Record<string, string[]>; winners: { seat: number; name: string }[];
    players: { seat: number; name: string; stack_start: number; ante: number; blind: number; profit: number }[];
    all_actions: { seat: number; action: ActionKind; reason?: string; acted_street: string; contribution_delta: number }[];
  }

  interface Level { number: number; small_blind: number; big_blind: number; ante: number; seconds: number }

  interface TournamentSummary {
    expires_at?: string; seats_by?: string; resumes_by?: string;
    tournament_id: string; name: string; state: "registering" | "running" | "finished" | "cancelled";
    paused: boolean; cancel_reason?: string; buy_in: number; starting_stack: number; seats: number;
    entrants: number | null; starts_at: string; registered: number; players_left: number; prize_pool: number;
    level: Level | null; level_ends_at?: string;
  }

  interface Entrant { name: string; stack: number; table_id?: string; place: number | null; prize: number; connected: boolean; left_by?: string }
  interface Tournament extends TournamentSummary { host: string; levels: Level[]; prizes: number[]; standings: Entrant[]; refunded?: string[] }
}
