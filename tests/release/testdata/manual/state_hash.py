state = {k: v for k, v in m.items() if k not in ("ts", "table_seq", "hand_seq", "state_hash")}
text = json.dumps(state, sort_keys=True, separators=(",", ":"))
assert m["state_hash"] == "sha256:" + hashlib.sha256(text.encode()).hexdigest()
