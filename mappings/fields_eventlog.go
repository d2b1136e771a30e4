package mappings

// serviceFields are the names of the data in each Windows log, without spaces.
// Where several providers share a log, these are the common ones.
var serviceFields = map[string]string{
	"application": `AppName AppType AppVersion Application Binary CorruptionId DiagnosticsInfo DisplayName Error ExceptionCode ExtraInfo
		File FullPath HR MachineKeys ModuleName Phase Pid Reason RebootReasons ReferenceTime RepeatCount RmSessionId Status
		TSSessionId UTCStartTime UserKeys action_id nApplications nFiles param1 param10 param11 param12 param2 param3 param4
		param5 param6 param7 param8 param9 server_principal_name session_server_principal_name`,
	"applocker": `FileHash FilePath Fqbn FullFilePath PolicyName RuleId RuleName TargetProcessId TargetUser`,
	"bits-client": `Id LocalName RemoteName User bytesTotal bytesTransferred fileCount fileLength jobId jobOwner jobTitle name processId
		processPath transferId url`,
	"dns-client": `AdapterName Address AddressLength DNSServerAddress DnsServerIpAddress DynamicAddress Index Interface InterfaceCount
		InterfaceIndex IsAsyncQuery IsNetworkQuery IsParallelNetworkQuery LocalAddress NetworkIndex NetworkQueryIndex QueryName
		QueryOptions QueryResults QueryStatus QueryType ResponseStatus Status TotalServerCount`,
	"firewall-as": `Action Active ApplicationPath Direction EdgeTraversal EmbeddedContext Flags IPVersion LocalAddresses LocalOnlyMapped
		LocalPorts LooseSourceMapped ModifyingApplication ModifyingUser Origin Port ProcessId Profiles Protocol ReasonCode
		RemoteAddresses RemotePorts RuleId RuleName RuleStatus SchemaVersion SecurityOptions ServiceName SettingType
		SettingValueString`,
	"ntlm": `DomainName ProcessName SChannelName TargetName UserName WorkstationName`,
	"powershell": `ContextInfo InstanceId MaxRunspaces MessageNumber MessageTotal MinRunspaces Path Payload RunspaceId ScriptBlockId
		ScriptBlockText param1 param2`,
	"security": `AccessGranted AccessList AccessMask AccessReason AccessRemoved AccountAvailableKeys AccountDomain AccountExpires
		AccountName AccountSupportedEncryptionTypes Action AdditionalInfo AdditionalInfo2 AdvancedOptions AlgorithmName
		AllowedToDelegateTo AppCorrelationID Application AttributeLDAPDisplayName AttributeSyntaxOID AttributeValue Attributes
		AuditPolicyChanges AuditSourceName AuthenticationPackageName AuthenticationType BackupPath CalledStationID
		CallerComputerName CallerProcessId CallerProcessName CallingStationID CalloutKey CalloutName CategoryId CertIssuerName
		CertSerialNumber CertThumbprint CertificateTemplate ChangeType Channel ClaimsName ClassId ClassName ClientAddress
		ClientAdvertizedEncryptionTypes ClientCreationTime ClientDomain ClientLogonId ClientName ClientProcessId
		ClientProcessStartKey ClientUserName CommandLine CompatibleIds ComputerAccountChange Conditions ConfigAccessPolicy
		CountOfCredentialsReturned CrashOnAuditFailValue CryptoAlgorithms DCAvailableKeys DCSupportedEncryptionTypes DSName
		DSType DataDescription DestAddress DestPort DestinationDRA DeviceDescription DeviceId Direction DisableIntegrityChecks
		DisabledPrivilegeList DisplayName Disposition DnsHostName DomainAdmin DomainBehaviorVersion DomainName
		DomainPolicyChanged DomainSid Dummy EapType ElevatedToken EnabledPrivilegeList EndUSN EventCountTotal EventIdx
		EventSourceId FQDN FailureId FailureReason FileHash FileName FilterId FilterKey FilterName FilterOrigin FilterRTID
		FilterType Flags FlightSigning ForceLogoff GroupMembership GroupTypeChange HandleId HardwareIds HomeDirectory HomePath
		HypervisorDebug HypervisorLaunchType HypervisorLoadOptions Identity ImpersonationLevel InstanceId InterfaceIndex
		IpAddress IpPort KerberosPolicyChange KernelDebug KeyFilePath KeyLength KeyName KeyType LayerId LayerKey LayerName
		LayerRTID LinkName LmPackageName LoadOptions LocationInformation LockoutDuration LockoutObservationWindow
		LockoutThreshold LogonGuid LogonHours LogonID LogonProcessName LogonType MachineAccountQuota MandatoryLabel MappedName
		MappingBy MasterKeyId MaxPasswordAge MemberName MemberSid MembershipExpirationTime MinPasswordAge MinPasswordLength
		MixedDomainMode ModifiedObjectProperties NASIPv4Address NamingContext NetworkPolicyName NewObjectDN NewProcessId
		NewProcessName NewSd NewState NewTargetUserName NewTemplateContent NewTime NewUacValue NewValue NewValueType
		NotificationPackageName ObjectClass ObjectCollectionName ObjectDN ObjectGUID ObjectIdentifyingProperties ObjectName
		ObjectProperties ObjectServer ObjectType ObjectValueName OemInformation OldObjectDN OldSd OldTargetUserName OldUacValue
		OldValue OldValueType OpCorrelationID Operation OperationType Options PackageName PackageSid ParentProcessId
		ParentProcessName PasswordHistoryLength PasswordLastSet PasswordProperties PreAuthEncryptionType PreAuthType
		PreviousTime PrimaryGroupId PrivilegeList ProcessCreationTime ProcessID ProcessId ProcessName ProfileChanged ProfilePath
		Profiles Properties ProtectedDataFlags Protocol ProviderContextName ProviderKey ProviderName PuaCount PuaPolicyId
		ReadOperation Reason ReasonCode RecoveryKeyId RecoveryReason RecoveryServer RelativeTargetName RemoteCredentialGuard
		RemoteEventLogging RemoteMachineID RemoteUserID RequestId RequestTicketHash Requester Resource ResourceAttributes
		ResourceManager ResponseTicketHash RestrictedAdminMode RestrictedSidCount ReturnCode RpcCallClientLocality RuleAttr
		RuleId RuleName SamAccountName Schema SchemaFriendlyName ScriptPath SecurityPackageName SerialNumber Service
		ServiceAccount ServiceAvailableKeys ServiceFileName ServiceName ServicePrincipalNames ServiceShutdown ServiceSid
		ServiceStartType ServiceSupportedEncryptionTypes ServiceType SessionID SessionId SessionKeyEncryptionType SessionName
		SettingType SettingValue ShareLocalPath ShareName SidFilteringEnabled SidHistory SidList SourceAddr SourceAddress
		SourceDRA SourceHandleId SourcePort SourceProcessId SourceSid SourceUserName StartUSN Status StatusCode SubStatus
		SubcategoryGuid SubcategoryId Subject SubjectAlternativeName SubjectDomainName SubjectKeyIdentifier SubjectLogonId
		SubjectUserDomainName SubjectUserName SubjectUserSid TargetDomainName TargetHandleId TargetInfo TargetLinkedLogonId
		TargetLogonGuid TargetLogonId TargetName TargetOutboundDomainName TargetOutboundUserName TargetProcessId
		TargetProcessName TargetServerName TargetSid TargetUserName TargetUserSid TaskContent TaskContentNew TaskName
		TdoAttributes TdoDirection TdoSid TdoType TemplateContent TestSigning TicketEncryptionType TicketOptions
		TokenElevationType TransactionId TransmittedServices TreeDelete Type UserAccountControl UserName UserParameters
		UserPrincipalName UserSid UserWorkstations VendorIds VirtualAccount VsmLaunchType Weight Workstation WorkstationName
		param1`,
	"system": `AbandonedBatteryCount AcOnline AccountName Address AddressLength BackupPath Binary BitlockerUserInputTime BootAppStatus
		BootMenuPolicy BootMode BootStatusPolicy BootType BugcheckCode BugcheckInfoFromEFI BugcheckParameter1 BugcheckParameter2
		BugcheckParameter3 BugcheckParameter4 BuildVersion Caption Channel ChannelPath Checkpoint CheckpointStatus
		ClientProcessId ClientProcessStartKey Config ConnectedStandbyInProgress CorruptionActionState CountNew CountOld
		CsEntryScenarioInstanceId CsEntryScenarioInstanceIdV2 CurrentBias CurrentStratumNumber CurrentTimeZoneID DCName
		Description DeviceName DeviceNameLength DeviceObject DeviceTime DeviceVersionMajor DeviceVersionMinor DirtyPages
		DomainPeer DriveName DwordVal EnableDisableReason EnabledNew EntryCount ErrorBatteryCount ErrorCode ErrorMessage
		ExitReason FileList FinalStatus FirstRefresh FullChargeCapacity Group HiveName HiveNameLength Id IdleImplementation
		IdleStateCount ImagePath IsTestConfig IsatapRouter KeysUpdated LastBootGood LastBootId LastShutdownGood LoadOptions
		LongPowerButtonPressDetected MajorVersion MaximumPerformancePercent MinimumPasswordLength MinimumPasswordLengthAudit
		MinimumPerformancePercent MinimumThrottlePercent MiniportName MiniportNameLen MinorVersion NewSize NewTime
		NominalFrequency Number NumberOfGroupPolicyObjects OldTime Origin OriginalSize PerformanceImplementation
		PowerButtonTimestamp ProcessID ProcessId ProcessName ProcessingMode ProcessingTimeInMilliseconds PublisherGuid
		QfeVersion QueryName Reason RebootReason RelaxMinimumPasswordLengthLimits RemainingCapacity RetryMinutes ServiceName
		ServiceType ServiceVersion ShutdownActionType ShutdownEventCode ShutdownReason SleepInProgress StartTime StartType State
		Status StopTime SubjectDomainName SubjectUserName SupportInfo1 SupportInfo2 SystemSleepTransitionsToOn TSId TimeSource
		TimeSourceRefId TimeZoneInfoCacheUpdated Title UpdateReason Url UserSid ValidBatteryCount VsmPolicy errorCode param1
		param10 param11 param2 param3 param4 param5 param6 param7 param8 param9 serviceGuid updateGuid updateRevisionNumber
		updateTitle`,
	"taskscheduler":                            `ActionName EnginePID InstanceId Path Priority ProcessID ResultCode TaskInstanceId TaskName UserContext UserName`,
	"terminalservices-localsessionmanager":     `Address Reason Session SessionID User`,
	"terminalservices-remoteconnectionmanager": `Class ListenerName Param1 Param2 Param3`,
	"windefend": `ActionID ActionName CategoryID CategoryName DetectionID DetectionTime DetectionUser FeatureName ID NewValue OldValue
		OriginName Path ProcessName ProductName ProductVersion Reason SeverityID SeverityName SourceName ThreatID ThreatName
		User Value`,
	"wmi": `CONSUMER ClientMachine ClientProcessId Code Component ESS HostProcess Id Namespace NamespaceName Operation PossibleCause
		ProcessID Provider ProviderName ProviderPath Query ResultCode User`,
}
