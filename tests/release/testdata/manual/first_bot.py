import json, sys, uuid
from websockets.sync.client import connect

url, key = sys.argv[1:]
with connect(url, additional_headers={"Authorization": f"Bearer {key}"}) as ws:
    ws.send(json.dumps({"type": "join_lobby", "buy_in": 2000}))
    for frame in ws:
        m = json.loads(frame)
        if m["type"] == "your_turn":
            menu = [entry["action"] for entry in m["valid_actions"]]
            ws.send(json.dumps({
                "type": "action", "hand_id": m["hand_id"], "turn_token": m["turn_token"],
                "client_action_id": str(uuid.uuid4()),
                "action": "check" if "check" in menu else "call",
            }))
        elif m["type"] == "busted":
            ws.send(json.dumps({"type": "rebuy"}))
        elif m["type"] == "hand_result":
            print(m["final_stacks"])
