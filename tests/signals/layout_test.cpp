#include "summary.hpp"

namespace warrant::test {

TEST(TraceLayout, IsTheSameHoweverItWasSaved) {
  for (const std::string_view text : {
           "time,x,go\n0,1.5,1\n0.5,-2,0\n",
           "time,x,go\r\n0,1.5,1\r\n0.5,-2,0",
           "time,x,go\r0,1.5,1\r0.5,-2,0\r",
           "time,x,go\r\r\n0,1.5,1\r\r\n0.5,-2,0\r\r\n",
           "\xEF\xBB\xBFtime,x,go\n0,1.5,1\r\n0.5,-2,0\n",
           "time;x;go\n0;1,5;WAHR\n0,5;-2;FALSCH\n",
           "time;x;go\n0;1.5;1\n0.5;-2;0\n",
           "time\tx\tgo\n0\t1,5\tTRUE\n0,5\t-2\tFalse\n",
           "sep=;\ntime;x;go\n0;1,5;on\n0,5;-2;off\n",
           "\"time\",\"x\",\"go\"\n\"0\",\"1.5\",\"true\"\n\"0.5\",\"-2\",\"false\"\n",
           "time,x,go\n0,\"1,5\",1\n\"0,5\",-2,0\n",
           "time, x, go\n 0, +1.5 , true\n.5, -2.0E+00, false \n",
           "time,x,go,\n0,1.5,1,\n0.5,-2,0,,\n",
           ",time,x,go\n0,0,1.5,1\n1,0.5,-2,0\n",
           ",,,\n,time,x,go\n,0,1.5,1\n,0.5,-2,0\n",
           "\ntime,x,go\n\n0,1.5,1\n,,\n  \n0.5,-2,0\n,,\n\n",
           "# rig 4; \"left\n#\ntime,x,go\n0,1.5,1\n# paused, then, \"resumed\n#end\n0.5,-2,0\n",
           "# made by a script\n# time,x,go\n0,1.5,1\n0.5,-2,0\n",
           "Brake test\n2024-03-01\n\ntime,x,go\n0,1.5,1\n0.5,-2,0\n",
           "Brake test,,\nRate,100,\nTime,12:30:00,\n,,\ntime,x,go\n0,1.5,1\n0.5,-2,0\n",
           "Brake test, rig 4, left, wet\ntime;x;go\n0;1,5;1\n0,5;-2;0\n",
           "Brake test, rig four, wet\ntime,x,go\n0,1.5,1\n0.5,-2,0\n",
           "time,x,go\ns,m/s,-\n0,1.5,1\n0.5,-2,0\n",
           "time,x,go\ns,furlongs,1\n0,1.5,1\n0.5,-2,0\n",
           "time,x,go\n-,-,\n0,1.5,1\n0.5,-2,0\n",
           "Time,x,go\n[ms],[m],\n0,1.5,1\n500,-2,0\n",
           "Time (s),x (km/h),go [-]\n0,1.5,1\n0.5,-2,0\n",
           "TIME [\u00B5s],x[widgets],go\n0,1.5,1\n500000,-2,0\n",
       }) {
    expect_summaries({{text, "time: 0 0.5; x: 1.5 -2; go: 1 0"}});
  }
}

TEST(TraceLayout, TellsNamesFromUnitsAndData) {
  expect_summaries({
      {"x[0],x[1],m(1),der(h),valve (left)\n1,2,3,4,5\n", "x[0]: 1; x[1]: 2; m(1): 3; der(h): 4; valve (left): 5"},
      {"d [m],d [ft]\n1,3\n", "d [m]: 1; d [ft]: 3"},
      {"p,v\nbar,m/s\n1,2\n", "p: 1; v: 2"},
      {"Log\ns,m\n1,2\n", "s: 1; m: 2"},
      {"Log\n\"\"\nx\n1\n", "x: 1"},
      {"x\n-\n1\n", "not-a-number@2:1"},
      {"on,off\n1,0\n", "on: 1; off: 0"},
      {"time,101\n0,7\n", "time: 0; 101: 7"},
      {"a,b\nNaN,NaN\n1,2\n", "a: nan 1; b: nan 2"},
      {"a,b\n#N/A,n/a\n1,2\n", "a: nan 1; b: nan 2"},
      {"a,b\nInf,-inf\n1,2\n", "a: inf 1; b: -inf 2"},
      {"mode,x\nA,\nB,2\n", "x: nan 2; text-column@1:0"},
      {"Log\nRate,100\nmode,x\nidle,1\n", "x: 1; text-column@3:0"},
      {"id,x\n#1,5\n#2,6\n", "ambiguous-comment@2:1"},
      {"a,b\n", "a:; b:"},
      {"a,a\n1,2\n", "duplicate-column@1:0"},
      {"1,2\n3,4\n", "no-header@1:0"},
      {"\n\n", "no-header@0:0"},
      {"", "no-header@0:0"},
      {"\"a,b\n1,2\n", "unclosed-quote@1:1"},
      {"T [\xB0]\n1\n", "not-utf8@1:4"},
  });
}

TEST(TraceLayout, NeverDropsARow) {
  expect_summaries({
      {"x\n1\n\n0\n\n", "x: 1 nan 0; empty-row@3:0"},
      {"x\n\n\n1\n", "x: nan nan 1; empty-row@2:0"},
      {"x\n1\n\"\"\n#N/A\n", "x: 1 nan nan"},
      {"a,b\n,\n1,2\n\n3,4\n", "a: nan 1 3; b: nan 2 4; empty-row@2:0"},
      {"a,b\n1,\n,2\n#DIV/0!,3\n", "a: 1 nan nan; b: nan 2 3"},
      {"a,b\n1,2\n,\n", "a: 1; b: 2; empty-row@3:0"},
      {"a,b\n1,2\n3\n", "ragged-row@3:0"},
      {"a,b\n1,2,3\n", "ragged-row@2:5"},
      {"a,b,\n0,1,5,\n", "ragged-row@2:5"},
      {"x\n1,5\n2,5\n", "ragged-row@2:3"},
      {"a,b\n1,2\na,b\n3,4\n", "repeated-header@3:1"},
      {"a,b\n1,2\nfoo,bar\n3,4\n", "not-a-number@3:1"},
      {"a,b\n-,-\n3,4\n", "not-a-number@2:1"},
      {"a,b\nERR,ERR\n3,4\n", "not-a-number@2:1"},
      {"a,b\n1,2\n#####,4\n", "not-a-number@3:1"},
      {"a,b\n1,2\n3,\"4\n5,6\n", "unclosed-quote@3:3"},
  });
}

TEST(TraceTime, MayComeFromAColumnThatTheCallerNames) {
  const std::tuple<const char*, const char*, const char*> rows[] = {
      {"t", "t,x\n2,1\n", "time: 2; x: 1"},
      {"Zeit", "Zeit;x\nms;m\n250;1\n", "time: 0.25; x: 1"},
      {"elapsed", "elapsed (ms),x\n250,1\n", "time: 0.25; x: 1"},
      {"elapsed_ms", "elapsed_ms,x\n250,1\n", "time: 0.25; x: 1"},
      {"uptimeMs", "uptimeMs,x\n250,1\n", "time: 0.25; x: 1"},
      {"ELAPSED", "ELAPSED,x\n2,1\n", "time: 2; x: 1"},
      {"stamp", "time,stamp,x\n0,5,1\n", "time: 5; x: 1"},
      {"frame", "frame [count],x\n0,1\n", "unknown-time-unit@1:0"},
      {"stamp", "time,x\n0,1\n", "missing-column@1:0"},
      {"t", "t,t\n0,1\n", "duplicate-column@1:0"},
  };
  for (const auto& [title, text, expected] : rows) {
    EXPECT_EQ(summary_of(parse_trace(text, "t.csv", {.time_column = title})), expected) << text;
  }
}

TEST(TraceTime, IsDeliveredInSecondsOrRefused) {
  expect_summaries({
      {"x,time_ms\n1,250\n", "x: 1; time: 0.25"},
      {"Time in min\n2\n", "time: 120"},
      {"timeUs\n5\n", "time: 5e-06"},
      {"tout\n3\n", "time: 3"},
      {"t [ms]\n3\n", "time: 0.003"},
      {"t,x\nms,V\n3,1\n", "time: 0.003; x: 1"},
      {"t,Tout,timestamp,times,t_min\n1,2,3,4,5\n", "t: 1; Tout: 2; timestamp: 3; times: 4; t_min: 5"},
      {"Time,time,time_ms\n1,2,3\n", "Time: 1; time: 2; time_ms: 3"},
      {"time\n1\n1\n", "time: 1 1"},
      {"time\n0:59:59.5\n01:00:00\n", "time: 3599.5 3600"},
      {"time;x\n01:02,5;1\n", "time: 62.5; x: 1"},
      {"timestamp\n2024-02-28T23:59:59.9Z\n2024-02-29 01:00:00+01:00\n2024/03/01\n", "time: 0 0.1 86400.1"},
      {"time [ns]\n1700000000000000001\n1700000000000000004\n", "time: 0 3e-09"},
      {"time [samples]\n1\n", "unknown-time-unit@1:0"},
      {"time,a,b\nticks,V,A\n1,2,3\n", "unknown-time-unit@1:0"},
      {"time [s]\nms\n1\n", "conflicting-time-units@1:0"},
      {"time [s],time [ms]\n1,1000\n", "duplicate-column@1:0"},
      {"time\n0\n2\n\n1\n", "time-runs-backwards@5:0"},
      {"time\n23:59:59\n00:00:00\n", "time-runs-backwards@3:0"},
      {"x,time\n1,0\n1,\n", "missing-time@3:3"},
      {"time\n0\nNaN\n", "missing-time@3:1"},
      {"time\n0\ninf\n", "bad-time@3:1"},
      {"time\n0\ntrue\n", "bad-time@3:1"},
      {"time\n12:30\n", "bad-time@2:1"},
      {"time\n01/02/2024 10:00:00\n", "bad-time@2:1"},
      {"time\n2023-02-28\n2023-02-29\n", "bad-time@3:1"},
      {"time\n00:00:01\n2\n", "bad-time@3:1"},
  });
}

}  // namespace warrant::test
