<testsuite name="Tank">
  <testcase name="sys_1_stops_filling" time="0.1"/>
</testsuite>
