<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="isocube" routing="Full">
    <prop id="isocube:format" value="1"/>
    <prop id="isocube:platform" value="{&quot;topology&quot;:&quot;complete&quot;}"/>
    <prop id="isocube:p" value="6"/>
    <prop id="isocube:t_s" value="10"/>
    <prop id="isocube:t_w" value="1"/>
    <prop id="isocube:t_h" value="0"/>
    <prop id="isocube:t_c" value="1"/>
    <prop id="isocube:usual" value="[1,8,0]"/>
    <host id="node-0" speed="1f"/>
    <host id="node-1" speed="1f"/>
    <host id="node-2" speed="1f"/>
    <host id="node-3" speed="1f"/>
    <host id="node-4" speed="1f"/>
    <host id="node-5" speed="1f"/>
    <link id="link-0" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-1" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-2" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-3" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-4" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-5" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-6" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-7" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-8" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-9" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-10" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-11" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-12" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-13" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-14" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-15" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-16" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-17" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-18" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-19" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-20" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-21" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-22" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-23" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-24" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-25" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-26" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-27" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-28" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <link id="link-29" bandwidth="8Bps" latency="0s" sharing_policy="SHARED"/>
    <route src="node-0" dst="node-1" symmetrical="NO"><link_ctn id="link-0"/></route>
    <route src="node-0" dst="node-2" symmetrical="NO"><link_ctn id="link-6"/></route>
    <route src="node-0" dst="node-3" symmetrical="NO"><link_ctn id="link-12"/></route>
    <route src="node-0" dst="node-4" symmetrical="NO"><link_ctn id="link-18"/></route>
    <route src="node-0" dst="node-5" symmetrical="NO"><link_ctn id="link-24"/></route>
    <route src="node-1" dst="node-0" symmetrical="NO"><link_ctn id="link-25"/></route>
    <route src="node-1" dst="node-2" symmetrical="NO"><link_ctn id="link-1"/></route>
    <route src="node-1" dst="node-3" symmetrical="NO"><link_ctn id="link-7"/></route>
    <route src="node-1" dst="node-4" symmetrical="NO"><link_ctn id="link-13"/></route>
    <route src="node-1" dst="node-5" symmetrical="NO"><link_ctn id="link-19"/></route>
    <route src="node-2" dst="node-0" symmetrical="NO"><link_ctn id="link-20"/></route>
    <route src="node-2" dst="node-1" symmetrical="NO"><link_ctn id="link-26"/></route>
    <route src="node-2" dst="node-3" symmetrical="NO"><link_ctn id="link-2"/></route>
    <route src="node-2" dst="node-4" symmetrical="NO"><link_ctn id="link-8"/></route>
    <route src="node-2" dst="node-5" symmetrical="NO"><link_ctn id="link-14"/></route>
    <route src="node-3" dst="node-0" symmetrical="NO"><link_ctn id="link-15"/></route>
    <route src="node-3" dst="node-1" symmetrical="NO"><link_ctn id="link-21"/></route>
    <route src="node-3" dst="node-2" symmetrical="NO"><link_ctn id="link-27"/></route>
    <route src="node-3" dst="node-4" symmetrical="NO"><link_ctn id="link-3"/></route>
    <route src="node-3" dst="node-5" symmetrical="NO"><link_ctn id="link-9"/></route>
    <route src="node-4" dst="node-0" symmetrical="NO"><link_ctn id="link-10"/></route>
    <route src="node-4" dst="node-1" symmetrical="NO"><link_ctn id="link-16"/></route>
    <route src="node-4" dst="node-2" symmetrical="NO"><link_ctn id="link-22"/></route>
    <route src="node-4" dst="node-3" symmetrical="NO"><link_ctn id="link-28"/></route>
    <route src="node-4" dst="node-5" symmetrical="NO"><link_ctn id="link-4"/></route>
    <route src="node-5" dst="node-0" symmetrical="NO"><link_ctn id="link-5"/></route>
    <route src="node-5" dst="node-1" symmetrical="NO"><link_ctn id="link-11"/></route>
    <route src="node-5" dst="node-2" symmetrical="NO"><link_ctn id="link-17"/></route>
    <route src="node-5" dst="node-3" symmetrical="NO"><link_ctn id="link-23"/></route>
    <route src="node-5" dst="node-4" symmetrical="NO"><link_ctn id="link-29"/></route>
  </zone>
</platform>
