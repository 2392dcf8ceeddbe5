"""What the model has to know about the ids of buttons and menus. People also press every other kind."""

ACCEPT, RESIGN, OFFER, ANSWER, REMATCH = "accept", "resign", "offer", "answer", "rematch"
OPEN_TURN, JOIN_FROM_CARD = "turn", "join"
HINT, PLAY_HINT, REVIEW, REVIEW_STEP = "hintme", "hinted", "rview", "rstep"
RETRY, RETRY_MOVE, RETRY_ANSWER = "retry", "rtry", "rshow"
JOIN, START, MANAGE, STANDINGS, TOURNAMENT_CSV = "tjoin", "tstart", "tmanage", "tplaces", "tcsv"
RESUME, PAUSE, REMOVE, END_EARLY, CANCEL = "tresume", "tpause", "tremoved", "tended", "tstopped"
MODERATE, VOID, BAR, RESET, ERASE, REMIND = "mgames", "mvoided", "mbarred", "wipe", "erase", "remind"
SEASON, LEADERBOARD_CSV, HISTORY_PAGE, LANGUAGE = "season", "csv", "history", "language"
BLOCK, SET_BLOCKED, STOP = "block", "blocked", "mstopped"
VOTE, BALLOT, BALLOT_KEYS = "vote", "ballot", ("bpick", "bvote")
DAILY_POST, FROM_POST, ASK_FOR_ZONE, EDIT, WEEKLY = "dailypost", "pjoin", "askzone", "tedit", "tweekly"
WATCH, CHOOSE_GAME = "twatch", "wgame"

ON_A_BOARD, ON_A_NOTICE = {"move", "pick"}, {"nmove", "npick"}  # the keys of their pads
ON_A_GAMES_MESSAGE = {ACCEPT, RESIGN, REMATCH, *ON_A_BOARD}
# Their first argument is the id of a game, or of a tournament.
OF_A_GAME = ON_A_GAMES_MESSAGE | {OFFER, ANSWER, HINT, PLAY_HINT, "decline", "withdraw", "again", "anew"}
OF_A_GAME |= {"giveup", "resigned", "abort", "askdraw", "drawn", "typed", "show", "hint", "tclaim"}
OF_A_GAME |= {*ON_A_NOTICE, "nanswer", OPEN_TURN, JOIN_FROM_CARD, "anyway", "rethink"}
OF_A_GAME |= {VOTE, BALLOT, *BALLOT_KEYS, "vstop", "vstopped", "wlook"}
OF_A_TOURNAMENT = {JOIN, START, MANAGE, STANDINGS, TOURNAMENT_CSV, RESUME, PAUSE, REMOVE, END_EARLY, CANCEL}
OF_A_TOURNAMENT |= {"tleave", "tquit", "tleft", "tstop", "tboard", "tpage", "trounds", "tremove"}
OF_A_TOURNAMENT |= {"tend", "tcancel", EDIT, WEEKLY, WATCH, CHOOSE_GAME, "tedited", "twhen"}
OF_A_MEMBERS_GAME = {VOID, "mvoid", "mstop", STOP}  # the game is the second argument


def item_named_by(control):
    """Return "game" or "tournament" with its id, or None."""
    if control.kind in OF_A_MEMBERS_GAME:
        return "game", int(control.arguments[1])
    if control.kind in OF_A_GAME | OF_A_TOURNAMENT:
        return "game" if control.kind in OF_A_GAME else "tournament", int(control.arguments[0])
    return None


def first_id(message, kinds):
    return next((int(each.arguments[0]) for each in message.all_controls if each.kind in kinds), None)
