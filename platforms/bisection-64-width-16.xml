<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="isocube" routing="Full">
    <prop id="isocube:format" value="1"/>
    <prop id="isocube:platform" value="{&quot;topology&quot;:&quot;bisection&quot;,&quot;width&quot;:16}"/>
    <prop id="isocube:p" value="64"/>
    <prop id="isocube:t_s" value="25"/>
    <prop id="isocube:t_w" value="4"/>
    <prop id="isocube:t_h" value="0"/>
    <prop id="isocube:t_c" value="2"/>
    <prop id="isocube:usual" value="[0.5,2,0]"/>
    <cluster id="lower" prefix="node-" suffix="" radical="0-31" router_id="lower-switch"
             speed="0.5f" bw="2Bps" lat="0s" sharing_policy="SPLITDUPLEX"/>
    <cluster id="upper" prefix="node-" suffix="" radical="32-63" router_id="upper-switch"
             speed="0.5f" bw="2Bps" lat="0s" sharing_policy="SPLITDUPLEX"/>
    <link id="bisection" bandwidth="32Bps" latency="0s" sharing_policy="SPLITDUPLEX"/>
    <zoneRoute src="lower" dst="upper" gw_src="lower-switch" gw_dst="upper-switch">
      <link_ctn id="bisection" direction="UP"/>
    </zoneRoute>
  </zone>
</platform>
