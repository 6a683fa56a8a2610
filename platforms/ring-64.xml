<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="isocube" routing="Full">
    <prop id="isocube:format" value="1"/>
    <prop id="isocube:platform" value="{&quot;topology&quot;:&quot;ring&quot;,&quot;dims&quot;:[64]}"/>
    <prop id="isocube:p" value="64"/>
    <prop id="isocube:t_s" value="25"/>
    <prop id="isocube:t_w" value="4"/>
    <prop id="isocube:t_h" value="0"/>
    <prop id="isocube:t_c" value="2"/>
    <prop id="isocube:usual" value="[2.5,4,0]"/>
    <cluster id="network" prefix="node-" suffix="" radical="0-63" router_id="network-switch"
             speed="2.5f" bw="4Bps" lat="0s" sharing_policy="SPLITDUPLEX"
             topology="TORUS" topo_parameters="64"/>
  </zone>
</platform>
