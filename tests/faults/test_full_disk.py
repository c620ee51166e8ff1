import io

from tests.support.processes.servers import async_test


@async_test
async def test_a_database_that_can_grow_no_more_says_so_and_keeps_what_it_has(cluster):
    async with cluster.table() as table:
        cluster.stage("limit_pages", 3)
        for number in range(200):
            remark = f"Remark {number}. {'la ' * 150}"
            status, reply = await table.margot.tap("say/", str(number), text=remark)
            if status != 200:
                break
        assert (status, "disk is full, so that was not saved" in reply) == (507, True)
        assert str(table.stored("rules.Card", "state")).count("Remark") == number > 0
        assert f"Remark {number - 1}." in await table.dean.load()
        assert "database or disk is full" in cluster.first.errors.read_text()

        cluster.stage("limit_pages", 10_000)
        assert (await table.margot.tap("say/", str(number), text=remark))[0] == 200
        await table.is_right_on_every_screen()


@async_test
async def test_an_export_or_an_upload_with_no_room_for_its_file_says_so(cluster):
    async with cluster.table() as table:
        await table.dean.load()
        cluster.stage("limit_files", 100)
        try:
            replies = [await table.dean.get("export/whole/")]
            for path in ("/import/", f"{table.margot.own}portrait/"):
                replies.append(await table.dean.tap(path, file=io.BytesIO(bytes(3 * 2**20))))
        finally:
            cluster.stage("limit_files", None)
        assert [(status, "disk is full" in text) for status, text in replies] == [(507, True)] * 3
        assert (await table.margot.tap("say/", text="Room again"))[0] == 200
