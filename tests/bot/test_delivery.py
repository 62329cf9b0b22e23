def break_channel(club, status, code=0, times=None):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=status, code=code, times=times)


async def test_there_is_one_status_message_kept_current_at_the_foot_of_the_channel(war):
    before = war.status_message().id
    assert "Ann, Bob, Cat and Dee to declare" in war.status()
    await war.bob.do("nb pass")
    assert (war.status_message().id, "Ann, Cat and Dee to declare" in war.status()) == (before, True)
    await war.ann.do("gm resolve")
    assert war.messages()[-1].id == war.status_message().id
    assert "Ann to attack or hand over" in war.status()


async def test_a_deleted_status_message_comes_back(war):
    war.env.backend.delete_message(war.channel.id, war.status_message().id)
    await war.bob.do("nb pass")
    assert "to declare" in war.status()


async def test_only_those_who_owe_something_get_a_dm(war):
    before = [len(player.inbox()) for player in war.players]
    await war.ann.do("gm resolve")
    assert [len(player.inbox()) - count for player, count in zip(war.players, before, strict=True)] == [1, 0, 0, 0]


async def test_closed_dms_lose_a_player_nothing(club):
    await club.set_up()
    club.bob.close_dms()
    await club.ann.do("gm start")
    assert club.pinged() == {"Bob"}
    await club.cat.do("nb trade offer", partner="Bob", give="5 U")
    assert "Cat offers Bob 5" in await (await club.bob.choices()).tap("📬 My notices")
    await club.bob.tap("Accept Cat's offer")
    dms = f"/channels/{club.bob.actor.user.dm_channel.id}/messages"
    assert sum(request.path == dms for request in club.env.http_requests) == 1


async def test_notices_wait_out_a_fault_and_a_restart_and_arrive_once_in_order(war):
    before = len(war.posts())
    break_channel(war, 503, times=3)
    await war.ann.do("gm resolve")
    await war.ann.do("nb attack", target="Bob")
    assert len(war.posts()) == before
    assert "build the battlefield" in war.bob.inbox()[-1]
    await war.restart()
    await war.env.advance_time(60)
    titles = [post.splitlines()[0] for post in war.posts()[before:]]
    assert titles == [
        "⏩ Round 1 · Declaration: the coordinator moves on",
        "🕊️ No Invasion, no Escapade",
        "⚔️ Ann attacks Bob",
    ]
    assert sum("build the battlefield" in letter for letter in war.bob.inbox()) == 1


async def test_a_post_that_can_never_arrive_is_skipped_and_the_coordinator_told_once(war):
    break_channel(war, 403, 50013)
    await war.ann.do("gm resolve")
    await war.ann.do("nb attack", target="Bob")
    assert sum("lacks a permission" in letter for letter in war.ann.inbox()) == 1
    assert await war.env.bot.campaigns.store.undelivered() == []


async def test_every_message_has_a_nonce_of_its_own(war):
    await war.ann.do("gm resolve")
    sent = [
        request.json
        for request in war.env.http_requests
        if request.method == "POST" and request.path.endswith("/messages")
    ]
    nonces = [body["nonce"] for body in sent]
    assert len(set(nonces)) == len(nonces) > 10
    assert all(body["enforce_nonce"] and len(body["nonce"]) <= 25 for body in sent)


async def test_a_notice_that_hangs_on_a_secret_never_becomes_a_ping(war):
    war.bob.close_dms()
    await war.bob.do("nb bid", bennies=3)
    await war.ann.do("gm adjust", faction="Bob", figure="bennies", amount=-1, reason="Miscounted")
    assert war.pinged() == set()
    assert "no longer bid 3" in await (await war.bob.choices()).tap("📬 My notices")
    assert "📬 My notices" not in (await war.cat.choices()).labels
