<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="isocube" routing="Full">
    <prop id="isocube:format" value="1"/>
    <prop id="isocube:platform" value="{&quot;topology&quot;:&quot;hypercube&quot;}"/>
    <prop id="isocube:p" value="4"/>
    <prop id="isocube:t_s" value="25"/>
    <prop id="isocube:t_w" value="4"/>
    <prop id="isocube:t_h" value="0"/>
    <prop id="isocube:t_c" value="2"/>
    <prop id="isocube:usual" value="[0.5,2,0]"/>
    <cluster id="network" prefix="node-" suffix="" radical="0-3" router_id="network-switch"
             speed="0.5f" bw="2Bps" lat="0s" sharing_policy="SPLITDUPLEX"
             topology="TORUS" topo_parameters="2,2"/>
  </zone>
</platform>
