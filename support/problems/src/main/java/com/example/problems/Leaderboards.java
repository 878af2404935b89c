package com.example.problems;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.datasource.pooled.PooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;

/** Ranks a league's players by summing all their games, with MyBatis on HSQLDB. The twin reads a table of totals. */
public final class Leaderboards {
    private static final int LEAGUES = 4;

    interface Scores {
        @Select("select name from league where id = #{league}")
        String name(int league);

        @Select(
                "select player from game where league = #{league} group by player order by sum(points) desc, player limit 10")
        List<Integer> bestByGames(int league);

        @Select("select player from total where league = #{league} order by points desc, player limit 10")
        List<Integer> bestByTotals(int league);
    }

    record Board(String league, List<Integer> players) {}

    private final SqlSessionFactory sessions;
    private final boolean mended;

    private Leaderboards(Launch launch) throws SQLException {
        mended = launch.mended();
        PooledDataSource database =
                new PooledDataSource("org.hsqldb.jdbc.JDBCDriver", "jdbc:hsqldb:mem:scores", "SA", "");
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("create table league(id int primary key, name varchar(20))");
            statement.execute("insert into league values (0, 'North'), (1, 'East'), (2, 'South'), (3, 'West')");
            statement.execute("create table game(league int, player int, points int)");
            statement.execute("insert into game select mod(x, 4), mod(x, 400), mod(x * 131, 97)"
                    + " from unnest(sequence_array(1, 80000, 1)) as numbers(x)");
            statement.execute("create table total(league int, player int, points int)");
            statement.execute("insert into total select league, player, sum(points) from game group by league, player");
        }
        Configuration configuration =
                new Configuration(new Environment("scores", new JdbcTransactionFactory(), database));
        configuration.addMapper(Scores.class);
        sessions = new SqlSessionFactoryBuilder().build(configuration);
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.undertow(launch, "/leaderboards", new Leaderboards(launch)::board);
        Launch.ready();
    }

    private Board board(int number) {
        int league = number % LEAGUES;
        try (SqlSession session = sessions.openSession()) {
            Scores scores = session.getMapper(Scores.class);
            String name = scores.name(league);
            if (mended) {
                return new Board(name, scores.bestByTotals(league));
            }
            return new Board(name, scores.bestByGames(league)); // The problem.
        }
    }
}
